import { html, nothing, type TemplateResult } from "lit";
import { loadWasm } from "../engine/wasm";
import type { Playground } from "../playground/playground";
import { linkable, linkNote } from "../registry/sharing";
import { dialog } from "../ui/dialog";
import { icon } from "../ui/icons";
import { codeList, count, prose } from "../ui/text";
import { redacted } from "../workspace/redact";
import type { Workspace } from "../workspace/workspace";
import { hrefOf } from "./routes";
import { pack } from "./share-link";

/** Chat tools begin to cut or refuse messages of about this many characters. */
const LONG = 4000;
/** Chromium opens no longer address. */
const LONGEST = 2 * 2 ** 20;

export interface Link {
  href: string;
  workspace: Workspace;
  redacted: string[];
  copied: boolean;
}

/** Makes a link to what the playground holds, and copies it if the browser allows. */
export async function makeLink(playground: Playground): Promise<Link> {
  await loadWasm();
  const { workspace, paths } = redacted(linkable(playground.workspace));
  const payload = await pack({ workspace, snapshot: playground.session.resolver.snapshotDate() });
  const href = hrefOf({ kind: "share", payload });
  if (href.length > LONGEST) throw new Error("These files are too large for a link. Export them instead.");
  const copied = await navigator.clipboard?.writeText(href).then(
    () => true,
    () => false,
  );
  return { href, workspace, redacted: paths, copied };
}

export function shareDialog({ href, workspace, redacted, copied }: Link, closed: () => void): TemplateResult {
  const content = html`<div class="stack">
    <label>
      Link
      <input type="text" readonly autofocus .value=${href} @focus=${(event: Event) => (event.target as HTMLInputElement).select()} />
    </label>
    ${copied ? html`<p class="tone ok">${icon("ok")}Copied to the clipboard.</p>` : nothing}
    ${redacted.length > 0 ? html`<p><strong>Credentials were removed</strong> from ${prose(codeList(redacted))}.</p>` : nothing}
    ${linkNote(workspace)}
    <p class="muted">
      The link itself holds ${count(workspace.files.length, "file")} and your settings, so anyone who has it can read them. Nothing is uploaded.
      ${href.length > LONG ? `At ${count(href.length, "character")}, it may be too long for some chat tools.` : nothing}
    </p>
  </div>`;
  return dialog("Share this answer", content, closed);
}
