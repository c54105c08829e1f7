import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { loadWasm } from "../engine/wasm";
import type { Playground } from "../playground/playground";
import { pack } from "../shell/share-link";
import { dialog } from "../ui/dialog";
import { icon } from "../ui/icons";
import { styles } from "../ui/styles";
import { codeList, prose } from "../ui/text";
import { redacted } from "../workspace/redact";
import { withOptions } from "../workspace/workspace";
import sheet from "./dialog.css?inline";
import { frameSnippet, scriptSnippet, type Look } from "./snippet";

const PANELS = {
  "": "Everything",
  "files verdict timeline": "Files, verdict and timeline",
  "verdict timeline": "Verdict and timeline",
};
const THEMES = { "": "As the page", light: "Light", dark: "Dark" };

/** Gives the HTML that puts what a playground holds into another site. It removes itself when it is closed. */
@customElement("pinsight-embed-dialog")
export class EmbedDialog extends LitElement {
  static override styles = styles(sheet);

  @property({ attribute: false }) playground?: Playground;

  @state() private choices: Look & { frame: boolean; pinned: boolean } = {
    frame: false,
    pinned: false,
    readonly: false,
    panels: "",
    theme: "",
  };
  @state() private snippet = "";
  @state() private copied = false;
  private redacted: string[] = [];

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("choices") && this.playground) void this.write(this.playground);
  }

  protected override render(): TemplateResult {
    const { frame } = this.choices;
    const kind = (label: string, hint: string, value: boolean): TemplateResult =>
      html`<label><input type="radio" name="kind" .checked=${frame === value} @change=${() => this.choose({ frame: value })} /><span>${label}<small>${hint}</small></span></label>`;
    const content = html`<div class="stack">
      <div class="choices" role="radiogroup" aria-label="Kind">
        ${kind("Script", "For MkDocs, mdBook or any HTML", false)} ${kind("Iframe", "For sites that forbid scripts", true)}
      </div>
      <div class="choices">${this.select("Show", "panels", PANELS)} ${this.select("Theme", "theme", THEMES)}</div>
      <div class="choices">
        ${this.checkbox("Read-only", "Readers cannot edit the files", "readonly")}
        ${this.checkbox("Keep this date", "Later releases will not change the answer", "pinned")}
      </div>
      <textarea aria-label="HTML" readonly rows="8" wrap=${frame ? "soft" : "off"} .value=${this.snippet}></textarea>
      ${this.redacted.length > 0 ? html`<p><strong>Credentials were removed</strong> from ${prose(codeList(this.redacted))}.</p>` : nothing}
      ${!frame && this.playground?.workspace.snapshot ? html`<p>Put your snapshot file beside the page, as <code>snapshot.json</code>.</p>` : nothing}
      <div class="row">
        <button class="primary" autofocus @click=${this.copy}>Copy the HTML</button>
        <span class="tone ok" role="status">${this.copied ? html`${icon("ok")}Copied.` : nothing}</span>
      </div>
    </div>`;
    return dialog("Embed this playground", content, () => this.remove());
  }

  private select(label: string, name: "panels" | "theme", options: Record<string, string>): TemplateResult {
    return html`<label>${label}
      <select @change=${(event: Event) => this.choose({ [name]: (event.target as HTMLSelectElement).value })}>
        ${Object.entries(options).map(([value, words]) => html`<option value=${value}>${words}</option>`)}
      </select>
    </label>`;
  }

  private checkbox(label: string, hint: string, name: "readonly" | "pinned"): TemplateResult {
    const checked = this.choices[name];
    return html`<label><input type="checkbox" .checked=${checked} @change=${() => this.choose({ [name]: !checked })} /><span>${label}<small>${hint}</small></span></label>`;
  }

  private choose(change: Partial<typeof this.choices>): void {
    this.choices = { ...this.choices, ...change };
    this.copied = false;
  }

  private async write(playground: Playground): Promise<void> {
    const { choices } = this;
    const { workspace: clean, paths } = redacted(playground.workspace);
    const as_of = clean.options.as_of ?? (choices.pinned ? playground.session.resolver.snapshotDate() : undefined);
    const [workspace, site] = [withOptions(clean, { as_of }), new URL(location.href)];
    this.redacted = paths;
    const snippet = choices.frame
      ? frameSnippet(site, await pack({ workspace }), choices)
      : scriptSnippet(site, workspace, choices);
    if (choices === this.choices) this.snippet = snippet;
  }

  /** Where the clipboard is refused, the text is left selected. */
  private async copy(): Promise<void> {
    this.renderRoot.querySelector("textarea")?.select();
    this.copied = await navigator.clipboard?.writeText(this.snippet).then(
      () => true,
      () => false,
    );
  }
}

/** Opens the dialog inside `parent`, whose theme it takes. */
export async function openEmbedDialog(parent: ParentNode, playground: Playground): Promise<void> {
  await loadWasm();
  parent.append(Object.assign(new EmbedDialog(), { playground }));
}
