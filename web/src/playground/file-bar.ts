import { html, nothing, type TemplateResult } from "lit";
import type { Mark } from "../editor/annotations";
import { takePaste } from "../intake/paste";
import { pickFiles, pickFolder } from "../intake/pickers";
import { dialog } from "../ui/dialog";
import { icon, iconButton } from "../ui/icons";
import { menu, menuItem } from "../ui/menu";
import { count } from "../ui/text";
import { inReadingOrder, join } from "../workspace/paths";
import { textOf, withFiles, withoutFile, withRenamed, type SourceFile } from "../workspace/workspace";
import type { Desk } from "./desk";

/** With more files than this, the rest are found through the list. */
const TABS = 5;
const LISTED = 200;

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
    const shown = first.includes(desk.openPath) ? first : [desk.openPath, ...first.slice(0, -1)];
    const prefix = join(desk.workspace.options.root, "");
    const label = (path: string): string => (path.startsWith(prefix) ? path.slice(prefix.length) : path);
    return html`<div class="file-bar">
      <div class="file-tabs" role="group" aria-label="Files">
        ${shown.map((path) => this.fileButton(path, label(path), marks))}
      </div>
      ${
        paths.length > TABS
          ? html`<button class="quiet" @click=${() => this.ask("find")}>${icon("folder")}${count(paths.length, "file")}</button>`
          : nothing
      }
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
    ];
    return html`${menu("add", html`${icon("add")}Add`, ways)}
    ${iconButton("pencil", "Rename this file", () => this.ask("rename"))}
    ${iconButton("bin", "Remove this file", () => this.remove(), this.paths.length < 2)}`;
  }

  private fileButton(path: string, label: string, marks: Mark[]): TemplateResult {
    const severities = marks.filter(({ at }) => at.file === path).map((mark) => mark.severity);
    const worst = (["error", "warning"] as const).find((severity) => severities.includes(severity));
    const open = (): void => {
      this.ask(undefined);
      this.desk.open(path);
    };
    return html`<button class="file" title=${path} aria-current=${path === this.desk.openPath} @click=${open}>
      <span>${label}</span>
      ${worst ? html`<span class="tone ${worst}" role="img" aria-label="has ${worst}s">${icon(worst === "error" ? "failed" : worst)}</span>` : nothing}
    </button>`;
  }

  private ask(what: FileBar["asking"]): void {
    this.asking = what;
    this.filter = "";
    this.desk.requestUpdate();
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
          this.pathForm("Create", join(desk.workspace.options.root, ""), (path) => this.add(path)),
          closed,
        );
      case "rename":
        return dialog(
          "Rename the file",
          this.pathForm("Rename", desk.openPath, (path) => this.rename(path)),
          closed,
        );
      case "paste":
        return dialog("Paste anything", this.pasteForm(), closed);
      case undefined:
        return nothing;
    }
  }

  private list(marks: Mark[]): TemplateResult {
    const matches = this.paths.filter((path) => path.toLowerCase().includes(this.filter));
    const filtered = (event: Event): void => {
      this.filter = (event.target as HTMLInputElement).value.toLowerCase();
      this.desk.requestUpdate();
    };
    return html`<div class="stack">
      <input type="text" aria-label="Part of a path" placeholder="Part of a path" autofocus @input=${filtered} />
      <div class="file-list">${matches.slice(0, LISTED).map((path) => this.fileButton(path, path, marks))}</div>
      <small>${matches.length > LISTED ? `The first ${LISTED} of ` : ""}${count(matches.length, "file")}</small>
    </div>`;
  }

  private pathForm(verb: string, initial: string, use: (path: string) => void): TemplateResult {
    const typedPath = (input: HTMLInputElement): string =>
      input.value
        .trim()
        .replaceAll("\\", "/")
        .replace(/^(\.?\/)+/, "");
    const check = (event: Event): void => {
      const input = event.target as HTMLInputElement;
      const path = typedPath(input);
      const taken = path !== initial && textOf(this.desk.workspace, path) !== undefined;
      input.setCustomValidity(taken ? "There is already a file with this path." : path ? "" : "Give the file a name.");
    };
    const submit = (event: Event): void =>
      use(typedPath((event.target as HTMLFormElement).elements[0] as HTMLInputElement));
    return html`<form method="dialog" class="stack" @submit=${submit}>
      <label>Path<input type="text" .value=${initial} required pattern=".*[^\\/]" spellcheck="false" autofocus @input=${check} /></label>
      <small>Such as <code>main.tf</code>, <code>modules/network/versions.tf</code> or <code>.terraform.lock.hcl</code>.</small>
      <button class="primary push">${verb}</button>
    </form>`;
  }

  private pasteForm(): TemplateResult {
    const submit = (event: Event): void =>
      void takePaste(this.desk, ((event.target as HTMLFormElement).elements[0] as HTMLTextAreaElement).value, "page");
    return html`<form method="dialog" class="stack" @submit=${submit}>
      <label>A file, a constraint, or what init printed<textarea rows="12" required spellcheck="false" autofocus></textarea></label>
      <button class="primary push">Read it</button>
    </form>`;
  }

  private add(path: string): void {
    this.desk.change({ workspace: withFiles(this.desk.workspace, [{ path, text: "" }]), open: path });
  }

  private rename(path: string): void {
    this.desk.change({ workspace: withRenamed(this.desk.workspace, this.desk.openPath, path), open: path });
  }

  private remove(): void {
    const { workspace, openPath } = this.desk;
    this.desk.change({ workspace: withoutFile(workspace, openPath), says: `Removed \`${openPath}\`.` });
  }
}
