import { html, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "./icons";

/** A modal dialog that is open for as long as it is rendered. `closed` should stop rendering it. */
export function dialog(title: string, content: TemplateResult, closed: () => void): TemplateResult {
  return html`<dialog aria-labelledby="dialog-title" ${ref(show)} @close=${closed}>
    <form method="dialog" class="dialog-head">
      <h2 id="dialog-title">${title}</h2>
      ${iconButton("failed", "Close", () => undefined)}
    </form>
    ${content}
  </dialog>`;
}

function show(element: Element | undefined): void {
  // Lit hands the element over before it is in the document.
  if (element instanceof HTMLDialogElement) queueMicrotask(() => element.showModal());
}
