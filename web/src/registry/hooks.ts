// What the rest of the page shows of the registry. Everything else in this folder is loaded with the panel.

import { html, nothing, type TemplateResult } from "lit";
import type { Amendment, DependencyKind, Unknown } from "../engine/wasm";
import type { Panel } from "../panels/panel";
import type { Desk } from "../playground/desk";
import { messageOf, prose } from "../ui/text";

/** A form to open, and what it starts with. */
export interface Request extends Amendment {
  title: string;
  verb: "publish" | "withdraw" | "paste";
  kind: DependencyKind;
}

/** The unknown that a playground's panel is to open a form for, once it has loaded. */
export const wanted = new WeakMap<Desk, Unknown>();

export const registryPanel: Panel = {
  id: "registry",
  label: "Registry",
  render(desk, report) {
    if (!desk.session.ready) return nothing;
    if (!customElements.get("pinsight-registry")) {
      import("./registry-panel").catch((error: unknown) => failedToLoad(desk, error));
    }
    return html`<pinsight-registry .desk=${desk} .report=${report} .unknown=${wanted.get(desk)}></pinsight-registry>`;
  },
};

const told = new WeakSet<Desk>();

/** Once only: a notice renders the panel again. */
function failedToLoad(desk: Desk, error: unknown): void {
  if (told.has(desk)) return;
  told.add(desk);
  desk.notify({
    text: `The Registry panel could not be loaded (${messageOf(error)}). Reload the page.`,
    problem: true,
  });
}

/** Leads from the first of these unknowns that the registry could settle to a form with its address. */
export function addToRegistry(desk: Desk, unknowns: Unknown[], look = ""): TemplateResult | typeof nothing {
  const unknown = unknowns.find(({ kind }) => kind === "provider" || kind === "registry-module");
  if (!unknown || desk.readonly || !desk.shows("registry")) return nothing;
  const open = (): void => {
    wanted.set(desk, unknown);
    desk.showPanel("registry");
    desk.requestUpdate();
  };
  return html`<button class=${look} @click=${open}>Add it to the registry…</button>`;
}

export function madeUpBadge({ session }: Desk, id: string, version: string | null): TemplateResult | typeof nothing {
  const isMadeUp = version && session.report?.dependencies.find((row) => row.id === id)?.made_up.includes(version);
  return isMadeUp ? html`<span class="badge tone note">made up</span>` : nothing;
}

/** Under the verdict: that the answer does not come from the bundled snapshot alone, or why there is none. */
export function registryNote(desk: Desk): TemplateResult | typeof nothing {
  const { workspace, session } = desk;
  const { overlay, snapshot } = workspace;
  if (!overlay && !snapshot) return nothing;
  if (!session.report) {
    const drop = (): void =>
      desk.change({
        workspace: { ...workspace, overlay: undefined, snapshot: undefined },
        says: "Back to the bundled snapshot, with no changes.",
      });
    if (desk.readonly || !session.resolver.refusesRegistry) return nothing;
    return html`<p><button @click=${drop}>Use the bundled snapshot</button></p>`;
  }
  const lost = snapshot && snapshot.packed === undefined;
  const what = lost
    ? `The sender used \`${snapshot.name}\`, which was too large for the link. This answer uses the bundled snapshot, and may differ.`
    : `This answer uses ${snapshot && !overlay?.empty ? `\`${snapshot.name}\`${overlay ? ", with changes" : ""}` : "a changed registry"}.`;
  const show = html`<button class="link" @click=${() => desk.showPanel("registry")}>${lost ? "Import it" : "See the registry"}</button>`;
  return html`<p class=${lost ? "" : "muted"}>${prose(what)} ${desk.shows("registry") ? show : nothing}</p>`;
}
