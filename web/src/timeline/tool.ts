import { html, type TemplateResult } from "lit";

const PATHS = {
  play: "M5 3.2v9.6L12.6 8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  latest: "M3.5 4v8l6-4zM12.5 4v8",
  in: "M7 2.4a4.6 4.6 0 1 0 0 9.2 4.6 4.6 0 0 0 0-9.2M10.5 10.5L14 14M5 7h4M7 5v4",
  out: "M7 2.4a4.6 4.6 0 1 0 0 9.2 4.6 4.6 0 0 0 0-9.2M10.5 10.5L14 14M5 7h4",
  fit: "M2.5 5.5v-3h3M13.5 5.5v-3h-3M2.5 10.5v3h3M13.5 10.5v3h-3M6 8h4",
  all: "M2 8h12M4.5 5.2L1.8 8l2.7 2.8M11.5 5.2L14.2 8l-2.7 2.8",
};

/** A square button with a picture. One that has nothing to do stays focusable, as it may just have been pressed. */
export function tool(name: keyof typeof PATHS, label: string, run: () => void, idle = false): TemplateResult {
  return html`<button class="quiet square" aria-label=${label} title=${label} aria-disabled=${idle} @click=${run}>
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>
  </button>`;
}
