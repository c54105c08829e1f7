import { html, nothing, type TemplateResult } from "lit";
import { loadWasm } from "../engine/wasm";
import type { Playground } from "../playground/playground";
import { iconButton } from "../ui/icons";
import { menu, menuItem } from "../ui/menu";
import type { Notice } from "../ui/notice";
import { count, messageOf } from "../ui/text";
import type { Documents } from "./documents";
import type { Draft } from "./drafts";
import { EXAMPLES } from "./examples";
import { hrefOf } from "./routes";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function examplesMenu(): TemplateResult {
  const items = EXAMPLES.map(
    ({ id, title, hint }) =>
      html`<a class="item" href=${hrefOf({ kind: "example", id })}>${title}<small>${hint}</small></a>`,
  );
  return menu("examples", "Examples", items);
}

export function draftsMenu(documents: Documents, drafts: Draft[]): TemplateResult {
  const items = drafts.map(
    (draft) =>
      html`<div class="draft">
        <button class="item" aria-current=${draft.id === documents.draftId ? "true" : nothing} @click=${() => documents.openDraft(draft.id)}>
          ${draft.title}<small>${count(draft.workspace.files.length, "file")} · ${WHEN.format(draft.savedAt || 0)}</small>
        </button>
        ${iconButton("bin", `Delete ${draft.title}`, () => documents.removeDraft(draft))}
      </div>`,
  );
  return menu(
    "drafts",
    "Drafts",
    html`${menuItem({ label: "Start from nothing", run: () => documents.openBlank() }, "What you edit is kept here, in this browser")}${items}`,
  );
}

export function exportMenu(playground: Playground, notify: (notice: Notice) => void): TemplateResult {
  const item = (label: string, hint: string, work: () => Promise<string>): TemplateResult => {
    const run = (): void =>
      void work().then(
        (text) => notify({ text }),
        (error: unknown) => notify({ text: `That did not work: ${messageOf(error)}`, problem: true }),
      );
    return menuItem({ label, run }, hint);
  };
  const exports = (): Promise<typeof import("./exports")> => loadWasm().then(() => import("./exports"));
  return menu("export", "Export", [
    item("Copy as Markdown", "The answer, for a pull request or a chat", async () =>
      (await exports()).copyMarkdown(playground),
    ),
    item("Download the timeline", "As an SVG picture", async () => (await exports()).saveTimeline(playground)),
    item("Download the files", "With your edits, as a zip archive", async () =>
      (await exports()).saveFiles(playground),
    ),
  ]);
}
