import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { Outcome, Resolver } from "../engine/resolver";
import { instanceEvents, Refusal, type LoneConstraint, type Status } from "../engine/wasm";
import "../timeline/timeline";
import { icon } from "../ui/icons";
import { styles } from "../ui/styles";
import { messageOf, prose } from "../ui/text";
import { settingsOf, type Settings } from "./attributes";
import sheet from "./constraint.css?inline";
import type { View } from "./shell";

const WORDS: Record<Status, string> = { ok: "Passes", failed: "Fails", unknown: "Unknown" };

/** One editable constraint, with its reading and its timeline. */
@customElement("pinsight-constraint-view")
export class ConstraintView extends LitElement implements View {
  static override styles = styles(sheet);

  @state() private question: LoneConstraint = {};
  @state() private settings: Settings = { options: {} };
  @state() private readonly = false;

  /** The page's own constraint, to which the reader can go back. */
  private original = "";
  private given?: string;
  private readonly resolver = new Resolver();
  /** The last answer that had a timeline. It stays, dimmed, while the constraint cannot be read. */
  private drawn?: Outcome;
  private answer: { status: Status; verdict: string; stale: boolean } = { status: "unknown", verdict: "", stale: true };
  /** The simulation under way trapped, so the restart that follows must not run it again. */
  private simulating = false;

  async read(embed: HTMLElement): Promise<void> {
    const [provider, module, constraint = "", locked] = ["provider", "module", "constraint", "locked"].map(
      (name) => embed.getAttribute(name)?.trim() || undefined,
    );
    if (provider && module) throw new Error("Give either a provider or a module, not both.");
    const asked = [{ provider, module, constraint, locked }, await settingsOf(embed)] as const;
    this.readonly = embed.hasAttribute("readonly");
    const given = JSON.stringify(asked);
    if (given === this.given) return;
    [this.given, this.original, [this.question, this.settings]] = [given, constraint, asked];
    this.draw(undefined);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    instanceEvents.addEventListener("restart", this.restarted);
    this.question = { ...this.question };
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    instanceEvents.removeEventListener("restart", this.restarted);
    this.draw(undefined);
    this.resolver.free();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.isConnected || !(changed.has("question") || changed.has("settings"))) return;
    this.simulating = true;
    try {
      this.simulate();
    } catch (error) {
      const verdict = error instanceof Refusal ? error.message : `The resolver crashed (${messageOf(error)}).`;
      this.answer = { status: "unknown", verdict, stale: true };
    }
    this.simulating = false;
  }

  protected override render(): TemplateResult {
    const { provider, module, constraint = "" } = this.question;
    const { status, verdict, stale } = this.answer;
    const dependency = this.drawn?.report.dependencies[0];
    const requirement = stale ? undefined : dependency?.requirements[0];
    const edited = constraint !== this.original;
    const name = provider ?? module ?? dependency?.name ?? this.settings.options.cli ?? "Terraform";
    return html`<div class="head ${edited ? "edited" : ""}">
        <label>
          <b>${name}</b>
          <span class="argument">
            <code>${provider || module ? "version" : "required_version"} =</code>
            <input
              type="text"
              spellcheck="false"
              autocapitalize="off"
              autocomplete="off"
              placeholder="any"
              aria-invalid=${stale && status === "failed"}
              aria-describedby="answer"
              ?readonly=${this.readonly}
              .value=${constraint}
              @input=${(event: Event) => this.edit((event.target as HTMLInputElement).value)}
            />
          </span>
        </label>
        ${edited ? html`<button class="link" @click=${this.reset}>Reset</button>` : nothing}
      </div>
      <div id="answer" aria-live="polite">
        <p class="reading">
          ${requirement ? html`Allows ${prose(requirement.reading)} ${requirement.bounds ? html`<code>${requirement.bounds}</code>` : nothing}` : nothing}
        </p>
        <p class="verdict ${status}"><span class="tone">${icon(status)}<span class="unseen">${WORDS[status]}.</span></span> ${prose(verdict)}</p>
      </div>
      ${this.drawn ? this.timeline(this.drawn, stale) : nothing}`;
  }

  private timeline({ analysis, report }: Outcome, stale: boolean): TemplateResult {
    const { options } = this.settings;
    const date = options.as_of ?? report.snapshot_date;
    const replay = ({ detail }: CustomEvent<string | undefined>): void => {
      this.settings = { ...this.settings, options: { ...options, as_of: detail ?? null } };
    };
    return html`<pinsight-timeline bare .analysis=${analysis} .stale=${stale} .asOf=${options.as_of ?? undefined} @pinsight-as-of=${replay}>
      ${date ? `Releases as of ${date}` : nothing}
    </pinsight-timeline>`;
  }

  private simulate(): void {
    this.resolver.sync({ ...this.settings, files: [] });
    if (this.resolver.refusal) throw new Refusal(this.resolver.refusal);
    const outcome = this.resolver.call((project) => new Outcome(project.lone(this.question, this.settings.options)));
    const { status, verdict, dependencies } = outcome.report;
    this.answer = { status, verdict, stale: dependencies.length === 0 };
    if (this.answer.stale) outcome.free();
    else this.draw(outcome);
    this.dispatchEvent(new CustomEvent("pinsight-report", { detail: outcome.report, bubbles: true, composed: true }));
  }

  private draw(outcome: Outcome | undefined): void {
    const old = this.drawn;
    this.drawn = outcome;
    // The timeline holds the old one until the pending updates have run.
    if (old) setTimeout(() => old.free());
  }

  private edit(constraint: string): void {
    this.question = { ...this.question, constraint };
  }

  private reset(): void {
    this.edit(this.original);
    this.renderRoot.querySelector("input")?.focus();
  }

  private readonly restarted = (): void => {
    // One that has no answer either caused a trap or is about to, and would start a loop of them.
    if (!this.simulating && !this.answer.stale) this.question = { ...this.question };
    this.drawn = undefined;
    this.requestUpdate();
  };
}
