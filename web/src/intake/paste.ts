import type { Options, Pasted, Report } from "../engine/wasm";
import type { Change, Desk } from "../playground/desk";
import { takeReply } from "../registry/hooks";
import { codeList, messageOf } from "../ui/text";
import { folderOf, isOutput, join } from "../workspace/paths";
import { withFiles, withOptions, type SourceFile, type Workspace } from "../workspace/workspace";

/** Where text was pasted: outside the editor, over everything in the open file, or among its text. */
export type PasteTarget = "page" | "whole file" | "caret";

type Reading = Pasted & Pick<Report, "options">;
type Form = "configuration" | "json" | "lock" | "output" | "other";

/** The settings under which pasted output is shown as it happened. */
const AS_RUN: Options = { command: "init", upgrade: false, lockfile_readonly: false, as_of: null };

/** Every paste comes through here. Returns false to let the editor insert the text as it is. */
export function takePaste(desk: Desk, text: string, target: PasteTarget): boolean {
  if (target !== "page" && formOf(desk.openPath) === "other") return false;
  if (takeReply(desk, text)) return true;
  let report: Report;
  try {
    report = read(desk, text);
  } catch (error) {
    if (target === "page") refuse(desk, text, messageOf(error));
    return target === "page";
  }
  if (!report.pasted || (target !== "page" && isOrdinaryEditing(desk, text, target, report))) return false;
  desk.change(changeFor(desk, { ...report.pasted, options: report.options }, target));
  return true;
}

/** A report hides credentials, but the editor has to get what was pasted. */
function read({ session: { resolver }, workspace }: Desk, text: string): Report {
  resolver.sync(workspace);
  return resolver.call((project) => {
    const analysis = project.explain(text, workspace.options);
    const [report, texts] = [analysis.report(), analysis.pastedTexts()];
    analysis.free();
    report.pasted?.files.forEach((file, index) => (file.text = texts[index] ?? file.text));
    return report;
  });
}

function formOf(path: string): Form {
  if (isOutput(path)) return "output";
  if (path.endsWith(".lock.hcl")) return "lock";
  if (/\.(tf|tofu)\.json$/.test(path)) return "json";
  return /\.(tf|tofu)$/.test(path) ? "configuration" : "other";
}

/** Whether the text is simply more of what the open file holds. */
function isOrdinaryEditing({ openPath }: Desk, text: string, target: PasteTarget, report: Report): boolean {
  const { kinds = [], files = [] } = report.pasted ?? {};
  const fits = files.every(({ path }) => formOf(path) === formOf(openPath));
  if (target === "whole file") return fits && formOf(openPath) !== "output" && files[0]?.text === text;
  // A version number or a stray "Error:" may well be meant for this spot.
  return fits || kinds.includes("constraint") || (report.status === "unknown" && report.dependencies.length === 0);
}

function refuse(desk: Desk, text: string, reason: string): void {
  const keep = (): void => {
    const path = join(freeFolder(desk.workspace, "pasted"), "main.tf");
    desk.change({ workspace: withFiles(desk.workspace, [{ path, text }]), says: `Added \`${path}\`.`, open: path });
  };
  desk.notify({
    text: `Nothing was changed: ${reason}.`,
    problem: true,
    actions: [{ label: "Keep it as a file", run: keep }],
  });
}

function changeFor(desk: Desk, reading: Reading, target: PasteTarget): Change {
  const { workspace, openPath } = desk;
  const { files, kinds, summary, options } = reading;
  const machine = { cli: options.cli, platform: options.platform };
  const replaced = target === "whole file" ? openPath : undefined;
  const [only, ...others] = files;
  if (only && others.length === 0 && replaced && formOf(only.path) === formOf(replaced)) {
    const settings = formOf(replaced) === "output" ? { ...machine, ...AS_RUN } : machine;
    return { workspace: withOptions(withFiles(workspace, [{ ...only, path: replaced }]), settings), says: summary };
  }
  const own = desk.disposable ? [] : workspace.files.filter(({ text }) => text.trim());
  if (kinds.join() === "version" && own.some(({ path }) => !isOutput(path))) {
    return { workspace: withOptions(workspace, machine), says: `${summary} The CLI and the platform now match it.` };
  }
  const kept = withOptions({ ...workspace, files: own }, machine);
  const hasOutput = files.some(({ path }) => isOutput(path));
  return hasOutput ? asOwnFolder(kept, reading) : asAddition(kept, reading, replaced);
}

/** Output is about another run than that of the files here, so it becomes a root module of its own. */
function asOwnFolder(workspace: Workspace, { files, summary, options }: Reading): Change {
  const folder = freeFolder(workspace, "pasted");
  const added = inFolder(folder, files);
  const root = options.root ? join(folder, options.root) : folder;
  const back = workspace.files.length > 0 ? " Your other files are untouched: pick their root module to go back." : "";
  return {
    workspace: withOptions(withFiles(workspace, added), { ...AS_RUN, root }),
    says: summary + back,
    open: added[0]?.path,
    replaces: true,
  };
}

/** The files join the root module. Any text that they take the place of is set aside, unless it was pasted over. */
function asAddition(workspace: Workspace, { files, kinds, summary, options }: Reading, replaced?: string): Change {
  const current = workspace.options.root ?? "";
  const here = workspace.files.filter(({ path }) => folderOf(path) === current);
  const joins = here.length > 0 && !here.some(({ path }) => isOutput(path));
  const added = inFolder(joins ? current : "", files);
  const displaced = workspace.files.filter(
    (old) => old.path !== replaced && added.some(({ path, text }) => path === old.path && text !== old.text),
  );
  const aside = inFolder(freeFolder(workspace, "replaced"), displaced);
  const root = joins ? current : (options.root ?? "");
  const next = withOptions(withFiles(workspace, [...added, ...aside]), { root });
  const sentences = [summary, `Added ${codeList(added.map(({ path }) => path))}.`];
  if (aside.length > 0) sentences.push(`What was there is now ${codeList(aside.map(({ path }) => path))}.`);
  if (kinds.join() === "lock" && next.files.every(({ path }) => formOf(path) !== "configuration"))
    sentences.push("Paste the configuration next.");
  return { workspace: next, says: sentences.join(" "), open: added[0]?.path, replaces: !joins };
}

function inFolder(folder: string, files: readonly SourceFile[]): SourceFile[] {
  return files.map(({ path, text }) => ({ path: join(folder, path), text }));
}

/** `name`, or `name-2` and so on if a file is already there. */
function freeFolder({ files }: Workspace, name: string): string {
  const taken = new Set(files.map(({ path }) => path.split("/")[0]));
  let folder = name;
  for (let number = 2; taken.has(folder); number++) folder = `${name}-${number}`;
  return folder;
}
