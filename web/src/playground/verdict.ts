import { html, nothing, type TemplateResult } from "lit";
import type { Report, Status } from "../engine/wasm";
import { icon } from "../ui/icons";
import { count, prose } from "../ui/text";
import type { Desk } from "./desk";

const WORDS: Record<Status, string> = { ok: "Passes", failed: "Fails", unknown: "Unknown" };

export function verdict(desk: Desk): TemplateResult {
  const { report, problem } = desk.session;
  const status = report?.status ?? "unknown";
  const word = report ? WORDS[status] : problem ? "No answer" : "Loading";
  const sentence = report?.verdict ?? problem ?? "Reading the registry snapshot…";
  return html`<section class="verdict ${report ? status : "none"}" aria-label="Verdict">
    <div class="verdict-head">
      <strong class="stamp">${icon(status)}${word}</strong>
      ${report ? shortcuts(desk, report) : nothing}
      ${problem ? html`<button class="link" @click=${() => desk.session.retry()}>Try again</button>` : nothing}
      ${report ? basis(desk, report) : nothing}
    </div>
    <p class="sentence" aria-live="polite">${prose(sentence)}</p>
    ${machines(desk)}
  </section>`;
}

/** What waits under the timeline, which may be out of sight. */
function shortcuts(desk: Desk, report: Report): TemplateResult[] {
  const repairs = report.status === "ok" ? 0 : (desk.session.settled?.report.repairs.length ?? 0);
  const warnings = report.findings.filter(({ severity }) => severity === "warning").length;
  const amounts = [
    [repairs, "repair"],
    [report.unknowns.length, "unknown"],
    [warnings, "warning"],
  ] as const;
  return amounts
    .filter(([amount]) => amount > 0)
    .map(
      ([amount, noun]) =>
        html`<button class="link" @click=${() => desk.showPanel("findings")}>${count(amount, noun)}</button>`,
    );
}

function basis(desk: Desk, { options, snapshot_date }: Report): TemplateResult {
  if (!options.as_of)
    return html`<small class="push">${snapshot_date ? `Registry snapshot of ${snapshot_date}` : ""}</small>`;
  return html`<small class="push">
    As of ${options.as_of} ·
    <button class="link" @click=${() => desk.setOptions({ as_of: null })}>Back to ${snapshot_date ?? "the present"}</button>
  </small>`;
}

/** Modules are not locked, so a machine that has them installed can disagree with one that does not. */
function machines(desk: Desk): TemplateResult | typeof nothing {
  const { report, counterpart } = desk.session.settled ?? {};
  if (!report || !counterpart) return nothing;
  const [laptop, fresh] = report.options.fresh_checkout ? [counterpart, report] : [report, counterpart];
  const moved = Object.entries(laptop.modules).filter(([key, { version }]) => fresh.modules[key]?.version !== version);
  const card = (name: string, { status, modules }: Report, fresh_checkout: boolean): TemplateResult => {
    const versions = moved.map(([key]) => `${key} ${modules[key]?.version ?? "not installed"}`).join(", ");
    return html`<button
      class=${status}
      aria-pressed=${fresh_checkout === Boolean(desk.workspace.options.fresh_checkout)}
      @click=${() => desk.setOptions({ fresh_checkout })}
    >
      <span>${name}</span><strong class="tone">${icon(status)}${WORDS[status]}</strong>
      <small>${fresh_checkout ? "Resolves" : "Keeps"} ${versions || "the same module releases"}</small>
    </button>`;
  };
  return html`<div class="machines" role="group" aria-label="Where the command runs">
    ${card("This laptop", laptop, false)}${card("A fresh checkout", fresh, true)}
  </div>`;
}
