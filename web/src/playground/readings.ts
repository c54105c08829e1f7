import { html, nothing, type TemplateResult } from "lit";
import type { Constraint } from "../editor/annotations";
import { prose } from "../ui/text";
import type { Desk } from "./desk";

/** The open file's constraints, in plain words and as bounds. */
export function readings(desk: Desk, constraints: Constraint[]): TemplateResult | typeof nothing {
  if (constraints.length === 0) return nothing;
  const rows = constraints.map(
    ({ at, dependency, requirement }) =>
      html`<li>
        <button
          class=${requirement.role}
          @click=${() => desk.reveal(at)}
          @pointerenter=${() => desk.point(at)}
          @pointerleave=${() => desk.point(undefined)}
        >
          <span class="subject">${dependency.name}</span>
          <code>${requirement.text}</code>
          <span>${prose(requirement.reading)}${requirement.role === "replaced" ? " (overridden)" : ""}</span>
          <code class="bounds">${requirement.bounds}</code>
        </button>
      </li>`,
  );
  return html`<details class="readings" open>
    <summary class="eyebrow">Constraints in plain words</summary>
    <ul>${rows}</ul>
  </details>`;
}
