import { html, nothing, type TemplateResult } from "lit";
import type { Mark } from "../editor/annotations";
import { pickFiles, pickFolder } from "../intake/pickers";
import { addMirror } from "../mirrors/panel";
import { copy } from "../ui/copy";
import { dialog } from "../ui/dialog";
import { icon } from "../ui/icons";
import { menu, menuItem, moreMenu } from "../ui/menu";
import { count } from "../ui/text";
import { inReadingOrder, join } from "../workspace/paths";
import { textOf, withFiles, withRenamed, type SourceFile } from "../workspace/workspace";
import { removed } from "./changes";
import type { Desk } from "./desk";
import { pasteForm, pathForm } from "./file-forms";
import { fileList, flag } from "./file-list";

/** With more files than this, the rest are found through the list. */
const TABS = 4;

/** The tabs over the editor, and the ways to find, add, rename and remove a file. */
export class FileBar {
  private asking?: "find" | "add" | "rename" | "paste";
  private filter = "";
  private sorted?: { files: readonly SourceFile[]; root: string; paths: string[] };

  constructor(private readonly desk: Desk) {}

  /** The paths in reading order. Typing changes no path, so it does not sort them again. */
  get paths(): string[] {
    const { files, options } = this.desk.workspace;
    const root = options.root ?? "";
    const old = this.sorted;
    if (
      old?.root === root &&
      old.files.length === files.length &&
      files.every(({ path }, i) => path === old.files[i]?.path)
    ) {
      return old.paths;
    }
    this.sorted = { files, root, paths: inReadingOrder(files, root).map((file) => file.path) };
    return this.sorted.paths;
  }

  tabs(marks: Mark[]): TemplateResult {
    const { paths, desk } = this;
    const first = paths.slice(0, TABS);
    const shown = first.includes(desk.openPath) ? first : [...first.slice(0, -1), desk.openPath];
    const prefix = join(desk.workspace.options.root, "");
    const label = (path: string): string =>
      (path.startsWith(prefix) ? path.slice(prefix.length) : path).replace(/^.+\/.+\/(?=.+\/)/, "…/");
    const unseen = flag(marks.filter(({ at }) => !shown.includes(at.file)));
    return html`<div class="file-bar">
      <div class="file-tabs" role="group" aria-label="Files">
        ${shown.map((path) => this.fileButton(path, label(path), marks))}
      </div>
      ${
        paths.length > TABS
          ? html`<button class="quiet" @click=${() => this.ask("find")}>${icon("folder")}${count(paths.length, "file")}${unseen}</button>`
          : nothing
      }
      ${moreMenu("file", "This file", this.actions())}
      ${this.dialog(marks)}
    </div>`;
  }

  tools(): TemplateResult {
    const { desk } = this;
    const ways = [
      menuItem({ label: "Paste…", run: () => this.ask("paste") }, "A file, a constraint, or what init printed"),
      menuItem({ label: "Open a folder…", run: () => pickFolder(desk) }, "Or drop one here. It stays in this browser."),
      menuItem({ label: "Open files…", run: () => pickFiles(desk) }),
      menuItem({ label: "New file…", run: () => this.ask("add") }),
      menuItem({ label: "Provider mirror", run: () => addMirror(desk) }, "A .terraformrc that installs from one"),
    ];
    return menu("add", html`${icon("add")}Add`, ways);
  }

  ask(what: FileBar["asking"]): void {
    this.asking = what;
    this.filter = "";
    this.desk.requestUpdate();
  }

  private actions(): TemplateResult[] {
    const { desk } = this;
    const copyText = (): void =>
      void copy(textOf(desk.workspace, desk.openPath) ?? "", `\`${desk.openPath}\``).then((notice) =>
        desk.notify(notice),
      );
    const changes = [
      { label: "Rename…", run: () => this.ask("rename") },
      { label: "Remove", run: () => desk.change(removed(desk.workspace, desk.openPath)) },
    ];
    return [{ label: "Copy its text", run: copyText }, ...(desk.readonly ? [] : changes)].map((item) => menuItem(item));
  }

  private fileButton(path: string, label: string, marks: Mark[]): TemplateResult {
    const open = (): void => {
      this.ask(undefined);
      this.desk.open(path);
    };
    return html`<button class="file" title=${path} aria-current=${path === this.desk.openPath} @click=${open}>
      <span>${label}</span>
      ${flag(marks.filter(({ at }) => at.file === path))}
    </button>`;
  }

  private dialog(marks: Mark[]): TemplateResult | typeof nothing {
    const { desk } = this;
    const closed = (): void => this.ask(undefined);
    switch (this.asking) {
      case "find":
        return dialog("Go to a file", this.list(marks), closed);
      case "add":
        return dialog(
          "New file",
          pathForm(desk, "Create", join(desk.workspace.options.root, ""), (path) => this.add(path)),
          closed,
        );
      case "rename":
        return dialog(
          "Rename the file",
          pathForm(desk, "Rename", desk.openPath, (path) => this.rename(path)),
          closed,
        );
      case "paste":
        return dialog("Paste anything", pasteForm(desk), closed);
      case undefined:
        return nothing;
    }
  }

  private list(marks: Mark[]): TemplateResult {
    const matches = this.paths.filter((path) => path.toLowerCase().includes(this.filter));
    const filtered = (text: string): void => {
      this.filter = text.trim().toLowerCase();
      this.desk.requestUpdate();
    };
    return fileList(matches, (path, label) => this.fileButton(path, label, marks), filtered);
  }

  private add(path: string): void {
    this.desk.change({ workspace: withFiles(this.desk.workspace, [{ path, text: "" }]), open: path });
  }

  private rename(path: string): void {
    this.desk.change({ workspace: withRenamed(this.desk.workspace, this.desk.openPath, path), open: path });
  }
}
