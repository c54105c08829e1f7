import { html, type TemplateResult } from "lit";

/** The files' share of the width, in percent. */
export const SHARES = { least: 25, usual: 40, most: 65 };
const STEPS: Record<string, number> = { ArrowLeft: -5, ArrowRight: 5, Home: -100, End: 100 };

/** The edge between the files and the answer, which can be dragged or moved with the arrow keys. */
export function splitter(share: number, resize: (share: number) => void): TemplateResult {
  const moveTo = (wanted: number): void => resize(Math.min(SHARES.most, Math.max(SHARES.least, wanted)));
  const grab = (event: PointerEvent): void => {
    event.preventDefault();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };
  const drag = (event: PointerEvent): void => {
    const handle = event.currentTarget as Element;
    const area = handle.hasPointerCapture(event.pointerId) && handle.parentElement?.getBoundingClientRect();
    if (area) moveTo((100 * (event.clientX - area.left)) / area.width);
  };
  const step = (event: KeyboardEvent): void => {
    const by = STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    moveTo(share + by);
  };
  return html`<div
    class="splitter"
    role="separator"
    tabindex="0"
    aria-label="Width of the files"
    aria-orientation="vertical"
    aria-valuemin=${SHARES.least}
    aria-valuemax=${SHARES.most}
    aria-valuenow=${Math.round(share)}
    @pointerdown=${grab}
    @pointermove=${drag}
    @keydown=${step}
    @dblclick=${() => resize(SHARES.usual)}
  ></div>`;
}
