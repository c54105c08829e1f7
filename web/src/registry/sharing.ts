import { html, nothing, type TemplateResult } from "lit";
import { prose } from "../ui/text";
import type { ImportedSnapshot, Workspace } from "../workspace/workspace";

/** The most characters that a snapshot may add to a link. Chat tools refuse links not much longer. */
const MOST = 30_000;

export function fitsLink({ packed }: ImportedSnapshot): boolean {
  return packed !== undefined && packed.length <= MOST;
}

/** A snapshot that does not fit leaves its name, so that whoever opens the link can be asked for it. */
export function linkable(workspace: Workspace): Workspace {
  const { snapshot } = workspace;
  return snapshot && !fitsLink(snapshot) ? { ...workspace, snapshot: { name: snapshot.name } } : workspace;
}

/** What became of the registry in a `linkable` workspace. */
export function linkNote({ overlay, snapshot }: Workspace): TemplateResult | typeof nothing {
  const name = `\`${snapshot?.name}\``;
  if (snapshot && !fitsLink(snapshot)) {
    return html`<p>
      <strong>Send the snapshot along.</strong>
      ${prose(`${name} is too large for a link, which holds only its name${overlay ? " and your changes to it" : ""}.`)}
      Until it is imported, whoever opens the link gets the bundled snapshot's answer, and is told so.
    </p>`;
  }
  const held = [snapshot && `the snapshot ${name}`, overlay && "your changes to the registry"].filter(Boolean);
  return held.length > 0 ? html`<p>${prose(`It holds ${held.join(" and ")}.`)}</p>` : nothing;
}
