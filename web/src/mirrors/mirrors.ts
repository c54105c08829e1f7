import { html, LitElement, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Installation, InstallationProblem, Method, MethodAnswer, ProviderSource } from "../engine/wasm";
import panelSheet from "../panels/panels.css?inline";
import { capped, entry, group, placeLink } from "../panels/parts";
import type { Desk } from "../playground/desk";
import { icon } from "../ui/icons";
import { styles } from "../ui/styles";
import { prose } from "../ui/text";
import type { Workspace } from "../workspace/workspace";
import { holdings } from "./holdings";
import sheet from "./mirrors.css?inline";

/** Offered when no block is in effect, since the CLI then looks there by itself. */
const IMPLIED = { location: "~/.terraform.d/plugins", supplied: false, ignored: [] };

/** Where each provider comes from, and what the mirrors hold. */
@customElement("pinsight-mirrors")
export class Mirrors extends LitElement {
  static override styles = styles(panelSheet, sheet);

  @property({ attribute: false }) desk!: Desk;
  /** Read through the desk; a new one means that the forms are out of date. */
  @property({ attribute: false }) workspace?: Workspace;
  @property({ attribute: false }) installation?: Installation | null;

  override render(): unknown {
    if (!this.installation) return nothing;
    const { desk } = this;
    const { note, problems, methods, providers, overrides, hashes } = this.installation;
    const mirrors = methods.length + providers.length > 0 ? methods.filter(({ location }) => location) : [IMPLIED];
    const remark = (tone: "note" | "warning", text: string): TemplateResult =>
      entry(tone, tone, html`<p>${prose(text)}</p>`);
    return html`<div class="stack">
      <div class="lead"><p>${prose(note)}</p>${this.toggle(this.installation)}</div>
      ${capped(problems, (problem) => this.problem(problem))}
      ${group(
        "What the mirrors hold",
        mirrors.map((mirror) => holdings(desk, mirror)),
      )}
      ${group(
        "Where each provider comes from",
        capped(providers, (source) => this.source(source, methods)),
      )}
      ${group(
        "Development overrides",
        capped(overrides, (text) => remark("note", text)),
      )}
      ${group("Hashes in the lock", hashes ? [remark("warning", hashes)] : [])}
    </div>`;
  }

  /** Lets a person compare the answer with the file and without it. */
  private toggle({ file, unread }: Installation): unknown {
    const { desk } = this;
    if (file) return html`<button @click=${() => desk.setOptions({ cli_config: "" })}>Try without it</button>`;
    if (!unread || desk.workspace.options.cli_config === undefined) return nothing;
    return html`<button @click=${() => desk.setOptions({ cli_config: undefined })}>Use it</button>`;
  }

  private problem({ summary, detail, at }: InstallationProblem): TemplateResult {
    return entry(
      "warning",
      "warning",
      html`${summary ? html`<h3>${summary}</h3>` : nothing}<p>${prose(detail)}</p>${placeLink(this.desk, at)}`,
    );
  }

  private source({ name, status, version, from, summary, answers }: ProviderSource, methods: Method[]): TemplateResult {
    const step = ({ asked, text, paths }: MethodAnswer, index: number): unknown => {
      const method = methods[index];
      if (!method) return nothing;
      const serves = index === from;
      return html`<li class=${serves ? "serves" : asked ? "" : "muted"}>
        <div class="row">
          <strong>${method.kind}</strong>
          ${method.location ? html`<code>${method.location}</code>` : nothing}
          ${serves ? html`<span class="badge tone ok">serves it</span>` : nothing}
          ${method.at ? placeLink(this.desk, method.at) : html`<span class="place">implied</span>`}
        </div>
        <p>${prose(text)}</p>
        ${paths.length > 0 && (serves || status !== "ok") ? needs(method, paths) : nothing}
      </li>`;
    };
    return html`<article class="card" aria-label=${name}>
      <div class="row ${status}">
        <span class="tone" role="img" aria-label=${status}>${icon(status)}</span>
        <h3>${name}</h3>
        ${version ? html`<code>${version}</code>` : nothing}
      </div>
      <p>${prose(summary)}</p>
      <ol>${answers.map(step)}</ol>
    </article>`;
  }
}

function needs({ kind }: Method, paths: string[]): TemplateResult {
  const labels = kind === "network_mirror" ? ["Must serve", "and"] : ["Must have", "or"];
  return html`<dl>${paths.map((path, index) => html`<dt>${labels[index]}</dt><dd><code>${path}</code></dd>`)}</dl>`;
}
