import { html, nothing, type TemplateResult } from "lit";
import type { Location } from "../engine/wasm";
import type { Change, Desk, Line } from "../playground/desk";
import { icon, type IconName } from "../ui/icons";
import { prose } from "../ui/text";

/** Lists longer than this are cut short, so that a huge project still repaints within a frame. */
const MOST = 100;

export function placeLink(desk: Desk, at: Location | Line | null): TemplateResult | typeof nothing {
  if (!at) return nothing;
  return html`<button
    class="link place"
    @click=${() => desk.reveal(at)}
    @pointerenter=${() => desk.point(at)}
    @pointerleave=${() => desk.point(undefined)}
  >${at.file}:${at.line}</button>`;
}

/** A button that changes the files, unless they are read-only. */
export function changeButton(
  desk: Desk,
  label: string,
  change: () => Change,
  look = "",
): TemplateResult | typeof nothing {
  if (desk.readonly) return nothing;
  return html`<button class=${look} @click=${() => desk.change(change())}><span>${prose(label)}</span></button>`;
}

/** An icon in the colour of `tone`, beside whatever it marks. */
export function entry(tone: string, mark: IconName, content: TemplateResult): TemplateResult {
  return html`<article class="entry ${tone}"><span class="tone">${icon(mark)}</span><div>${content}</div></article>`;
}

export function group(title: string, entries: unknown[], name = ""): TemplateResult | typeof nothing {
  if (entries.length === 0) return nothing;
  return html`<div class="group ${name}"><h2 class="eyebrow">${title}</h2>${entries}</div>`;
}

export function capped<T>(items: T[], render: (item: T) => TemplateResult): TemplateResult[] {
  const rest = items.length > MOST ? [html`<p class="muted">And ${items.length - MOST} more.</p>`] : [];
  return [...items.slice(0, MOST).map(render), ...rest];
}

export function emptyPanel(text: string): TemplateResult {
  return html`<p class="empty">${prose(text)}</p>`;
}
