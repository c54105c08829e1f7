import { html, nothing, type TemplateResult } from "lit";
import { icon } from "./icons";
import type { Action } from "./notice";

/** A button and its popover. `id` must be unique in the shadow root. */
export function menu(id: string, label: string | TemplateResult, content: unknown): TemplateResult {
  return html`<button class="quiet" popovertarget=${id}>${label}${icon("down")}</button>${popover(id, content)}`;
}

/** A menu behind three dots. */
export function moreMenu(id: string, label: string, content: unknown): TemplateResult {
  return html`<button class="quiet square" popovertarget=${id} aria-label=${label} title=${label}>${icon("more")}</button>
    ${popover(id, content)}`;
}

function popover(id: string, content: unknown): TemplateResult {
  return html`<div id=${id} class="menu" popover @click=${closeAfterChoice}>${content}</div>`;
}

export function menuItem({ label, run }: Action, hint?: string): TemplateResult {
  return html`<button class="item" @click=${run}>${label}${hint ? html`<small>${hint}</small>` : nothing}</button>`;
}

function closeAfterChoice(event: Event): void {
  if ((event.target as Element).closest(".item")) (event.currentTarget as HTMLElement).hidePopover();
}
