import { html, nothing, type TemplateResult } from "lit";
import { icon, iconButton } from "./icons";
import { prose } from "./text";

export interface Action {
  label: string;
  run: () => void;
}

export interface Notice {
  /** Prose, with code in backticks. */
  text: string;
  problem?: boolean;
  actions?: Action[];
  /** Work in hand. Without a total, its end is not known yet. */
  progress?: { done: number; total?: number };
}

/** The live region is always present, as screen readers only announce changes to one that they know. */
export function noticeBar(notice: Notice | undefined, dismiss: () => void): TemplateResult {
  return html`<div class="notices" role="status">${notice ? content(notice, dismiss) : nothing}</div>`;
}

function content({ text, problem, actions = [], progress }: Notice, dismiss: () => void): TemplateResult {
  return html`<div class="notice ${problem ? "problem" : ""}">
    ${icon(problem ? "warning" : "note")}
    <div>
      <p>${prose(text)}</p>
      ${actions.map(({ label, run }) => html`<button @click=${run}>${label}</button>`)}
    </div>
    ${
      progress
        ? html`<progress aria-label="Progress" value=${progress.total ? progress.done / progress.total : nothing}></progress>`
        : iconButton("failed", "Dismiss", dismiss)
    }
  </div>`;
}
