import { html, nothing, type TemplateResult } from "lit";
import type { Finding, Report } from "../engine/wasm";
import { fixed } from "../playground/changes";
import type { Desk } from "../playground/desk";
import { prose } from "../ui/text";
import { diagnostic, failures } from "./failure";
import type { Panel } from "./panel";
import { capped, changeButton, emptyPanel, entry, group, placeLink } from "./parts";
import { repairs } from "./repairs";
import { unknown } from "./unknowns";

export const findingsPanel: Panel = {
  id: "findings",
  label: "Findings",
  badge: ({ diagnostics, unknowns, findings }) => diagnostics.length + unknowns.length + findings.length,
  render(desk: Desk, report: Report) {
    const warnings = report.diagnostics.filter(({ severity }) => severity !== "error");
    const groups = [
      group("Why it fails", failures(desk, report)),
      repairs(desk, report),
      group(
        "Not known",
        capped(report.unknowns, (item) => unknown(desk, item)),
        "unknowns",
      ),
      group(
        "Warnings from the CLI",
        capped(warnings, (item) => diagnostic(desk, item)),
      ),
      group(
        "Pitfalls",
        capped(report.findings, (item) => finding(desk, item)),
        "pitfalls",
      ),
    ];
    return groups.some((content) => content !== nothing)
      ? groups
      : emptyPanel("No errors, and none of the known pitfalls.");
  },
};

function finding(desk: Desk, item: Finding): TemplateResult {
  const { severity, message, rule, fix } = item;
  return entry(
    severity,
    severity === "warning" ? "warning" : "note",
    html`<p><span class="unseen">${severity}: </span>${prose(message)}</p>
      <div class="row">
        ${fix ? changeButton(desk, fix.title, () => fixed(desk.workspace, fix)) : nothing}${placeLink(desk, item)}
        <code class="muted">${rule}</code>
      </div>`,
  );
}
