import { html, nothing, type TemplateResult } from "lit";
import type { Report } from "../engine/wasm";
import { icon } from "../ui/icons";
import { count, prose } from "../ui/text";
import { repaired } from "./changes";
import type { Desk } from "./desk";

/** The first repair, under the verdict: the others are below the timeline, and may be out of sight. */
export function bestRepair(desk: Desk, report: Report): TemplateResult | typeof nothing {
  const { settled } = desk.session;
  const [best, ...others] = [...(settled?.report.repairs ?? []), ...(settled?.report.partial_repairs ?? [])];
  if (!settled || !best || report.status === "ok" || !desk.shows("findings")) return nothing;
  const apply = (): void => desk.change(repaired(settled.workspace, best));
  return html`<div class="best-repair" ?inert=${settled.workspace !== desk.workspace}>
    <span class="tone">${icon("wrench")}</span>
    <p>${prose(best.title)}</p>
    <div class="row">
      <button class="link" @click=${() => desk.showPanel("findings", ".repairs")}>
        ${others.length > 0 ? `Compare ${count(others.length + 1, "repair")}` : "See the change"}
      </button>
      ${desk.readonly ? nothing : html`<button class="primary" aria-label="Apply this repair" @click=${apply}>Apply</button>`}
    </div>
  </div>`;
}
