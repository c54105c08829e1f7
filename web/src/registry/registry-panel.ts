import { html, LitElement, nothing, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import type { Inventory, Report } from "../engine/wasm";
import type { Desk } from "../playground/desk";
import { dialog } from "../ui/dialog";
import { icon } from "../ui/icons";
import { styles } from "../ui/styles";
import { count, prose } from "../ui/text";
import { sameRegistry, type Workspace } from "../workspace/workspace";
import { age } from "./age";
import { alterationList } from "./alterations";
import { AmendmentForm } from "./amendment-form";
import type { Dialog } from "./fields";
import { Holdings } from "./holdings";
import { changesReleases, wanted, type Request, type Wanted } from "./hooks";
import { OverlayForm } from "./overlay-form";
import { ask, setOverlay, withoutChanges } from "./questions";
import sheet from "./registry.css?inline";
import { ADDING, foremost, inUse, publishing, settling, withdrawing } from "./requests";
import { fitsLink } from "./sharing";
import { exportSnapshot, importSnapshot } from "./transfer";

/** What the registry holds, and the means to change it. */
class RegistryPanel extends LitElement {
  static override styles = styles(sheet);

  @property({ attribute: false }) desk!: Desk;
  @property({ attribute: false }) report!: Report;
  @property({ attribute: false }) wanted?: Wanted;

  @state() private form?: Dialog;
  @state() private refusal?: string;
  private readonly holdings = new Holdings(this);
  private taken?: { workspace: Workspace; inventory: Inventory };
  private hadFocus = false;

  ask(request: Request): void {
    this.form = new AmendmentForm(this.desk, this.inventory.entries, request);
  }

  /** Taken again only when the registry has changed, and not at each keystroke. */
  private get inventory(): Inventory {
    const { workspace } = this.desk;
    if (!this.taken || !sameRegistry(this.taken.workspace, workspace)) {
      this.taken = { workspace, inventory: ask(this.desk, (project) => project.inventory()) };
    }
    return this.taken.inventory;
  }

  protected override willUpdate(): void {
    this.hadFocus = Boolean(this.shadowRoot?.activeElement);
    const what = this.wanted;
    if (what && wanted.delete(this.desk)) this.ask("verb" in what ? what : settling(what, this.report));
    this.wanted = undefined;
  }

  protected override render(): TemplateResult {
    const { desk, form, inventory } = this;
    const used = inUse(inventory.entries, this.report);
    const likeliest = foremost(this.report);
    return html`<section class="source">${this.source()}</section>
      ${
        desk.readonly
          ? nothing
          : html`<div class="row">
              <button class="primary" @click=${() => this.ask(publishing(likeliest))}>Publish a release…</button>
              <button @click=${() => this.ask(withdrawing(likeliest))}>Withdraw a release…</button>
              <button @click=${() => this.ask(ADDING)}>Add a private provider or module…</button>
            </div>`
      }
      ${desk.readonly && !changesReleases(desk.workspace.overlay) ? nothing : html`<section>${this.changes()}</section>`}
      <section>${this.holdings.render(inventory.entries, used, inventory.closed)}</section>
      ${form ? dialog(form.title, this.formContent(form), () => this.closed()) : nothing}`;
  }

  /** A button often goes away with the change that it makes, and the keyboard would lose its place. */
  protected override updated(): void {
    if (this.hadFocus && !this.form) this.keepFocus();
  }

  private keepFocus(): void {
    if (!this.shadowRoot?.activeElement) this.find(".primary")?.focus({ preventScroll: true });
  }

  private find(selector: string): HTMLElement | null {
    return this.renderRoot.querySelector(selector);
  }

  private source(): TemplateResult {
    const { desk, inventory, report } = this;
    const { overlay, snapshot } = desk.workspace;
    const imported = snapshot?.packed === undefined || overlay?.empty ? undefined : snapshot;
    const title = overlay?.empty ? "A made-up registry" : (imported?.name ?? "The bundled snapshot");
    const amount = (kind: string): string =>
      count(inventory.entries.filter((entry) => entry.kind === kind).length, kind);
    const date = report.snapshot_date;
    const drop = (): void =>
      desk.change({ workspace: { ...desk.workspace, snapshot: undefined }, says: "Back to the bundled snapshot." });
    const start = (): void =>
      setOverlay(
        desk,
        { ...withoutChanges(overlay), empty: true },
        "The registry is empty. Publish what should exist.",
      );
    return html`<div class="heading">
        <h2>${title} ${date ? html`<small>${date}, ${age(date)}</small>` : nothing}</h2>
        <div class="tools">
          ${desk.readonly || overlay?.empty ? nothing : html`<button class="quiet" @click=${start}>Start empty</button>`}
          ${desk.readonly ? nothing : html`<button class="quiet" @click=${() => this.find("[type=file]")?.click()}>Import…</button>`}
          <button class="quiet" aria-label="Export the snapshot" @click=${() => exportSnapshot(desk)}>Export</button>
          <input type="file" hidden accept=".json,application/json" @change=${(event: Event) => this.picked(event)} />
        </div>
      </div>
      <p class="muted">
        ${amount("provider")} and ${amount("module")}.
        ${inventory.closed ? "It is closed: what it does not list does not exist." : "What it does not list, or came out since, is unknown."}
        ${imported ? `Drafts keep this file${fitsLink(imported) ? ", and share links carry it" : ", but it is too large for a share link"}.` : nothing}
      </p>
      ${snapshot?.packed === undefined && snapshot ? warning(`The link was made with \`${snapshot.name}\`, which was too large for it. Ask the sender for the file and import it.`) : nothing}
      ${snapshot && !desk.readonly && !overlay?.empty ? html`<p><button class="link" @click=${drop}>Use the bundled snapshot</button></p>` : nothing}
      <div role="alert">${this.refusal ? warning(this.refusal) : nothing}</div>`;
  }

  private changes(): TemplateResult {
    const { desk, inventory } = this;
    const { overlay } = desk.workspace;
    const clear = (): void => setOverlay(desk, withoutChanges(overlay), "Removed all changes to the registry.");
    return html`<div class="heading">
        <h2 class="eyebrow">Changes</h2>
        ${
          desk.readonly
            ? nothing
            : html`<div class="tools">
                ${changesReleases(overlay) ? html`<button class="quiet" @click=${clear}>Remove all</button>` : nothing}
                <button class="quiet" @click=${() => (this.form = new OverlayForm(desk))}>Edit as JSON…</button>
              </div>`
        }
      </div>
      ${
        overlay?.empty || inventory.alterations.length > 0
          ? alterationList(desk, inventory.alterations)
          : html`<p class="muted">None yet. What you make up is marked in every answer, and travels in drafts and share links.</p>`
      }`;
  }

  private formContent(form: Dialog): TemplateResult {
    const submit = async (event: Event): Promise<void> => {
      event.preventDefault();
      form.submit();
      if (!form.fault) return this.close();
      this.requestUpdate();
      await this.updateComplete;
      this.find("[aria-invalid]")?.focus();
    };
    return html`<form class="stack" @submit=${submit} @input=${() => this.requestUpdate()}>
      ${form.render()}
      <div class="row">
        <button type="button" class="push" @click=${() => this.close()}>Cancel</button>
        <button class="primary">${form.action}</button>
      </div>
    </form>`;
  }

  private close(): void {
    this.renderRoot.querySelector("dialog")?.close();
  }

  private closed(): void {
    this.form = undefined;
    void this.updateComplete.then(() => this.keepFocus());
  }

  private async picked(event: Event): Promise<void> {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    // So that the same file can be picked again once it has been mended.
    input.value = "";
    const refusal = file && (await importSnapshot(this.desk, file));
    this.refusal = refusal && `\`${file?.name}\` was not imported. ${refusal}`;
  }
}

function warning(text: string): TemplateResult {
  return html`<div class="caution warning"><span class="tone">${icon("warning")}</span><p>${prose(text)}</p></div>`;
}

// The page and an embed may each bring a copy.
if (!customElements.get("pinsight-registry")) customElements.define("pinsight-registry", RegistryPanel);
