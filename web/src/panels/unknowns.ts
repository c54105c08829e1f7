import { html, nothing, type TemplateResult } from "lit";
import type { Unknown } from "../engine/wasm";
import { pickFolder } from "../intake/pickers";
import type { Desk } from "../playground/desk";
import { addToRegistry } from "../registry/hooks";
import { prose } from "../ui/text";
import { join } from "../workspace/paths";
import { withFiles } from "../workspace/workspace";
import { changeButton, entry, placeLink } from "./parts";

export function unknown(desk: Desk, item: Unknown): TemplateResult {
  return entry(
    "unknown",
    "unknown",
    html`<p>${prose(item.message)}</p>
      <p class="muted">${prose(item.remedy)}</p>
      <div class="row">${desk.readonly ? nothing : remedies(desk, item)}${addToRegistry(desk, [item])}${placeLink(desk, item.at)}</div>`,
  );
}

/** Buttons that supply what is missing. */
function remedies(desk: Desk, { kind, subject }: Unknown): TemplateResult | typeof nothing {
  if (kind === "mirror") return html`<button @click=${() => desk.showPanel("mirrors")}>List its releases</button>`;
  if (kind !== "local-module") return nothing;
  const path = join(subject, "main.tf");
  return html`<button @click=${() => pickFolder(desk, subject)}>Open its folder…</button>
    ${changeButton(desk, `Add \`${path}\``, () => ({ workspace: withFiles(desk.workspace, [{ path, text: "" }]), open: path }))}`;
}
