import { loadWasm, wasm } from "../engine/wasm";
import type { Change, Desk } from "../playground/desk";
import { count, megabytes, messageOf } from "../ui/text";
import { inReadingOrder, join } from "../workspace/paths";
import { withFiles, withOptions, type SourceFile } from "../workspace/workspace";

/** A file on someone's disk that has not been opened. */
export interface Candidate {
  path: string;
  file(): Promise<File>;
}

type Candidates = Iterable<Candidate> | AsyncIterable<Candidate>;

/** How many files are read and parsed between two repaints. */
const SLICE = 25;

/** Reads the files that bear on `init` and no others. They join the folder `into` or, without it, replace the project. */
export async function bring(desk: Desk, candidates: Candidates, into?: string): Promise<void> {
  try {
    await loadWasm();
    const files = await read(desk, await select(desk, candidates, into));
    desk.notify(undefined);
    const replaces = into === undefined || (desk.disposable && into === "");
    desk.change(replaces ? asProject(desk, files) : asAddition(desk, files));
  } catch (error) {
    desk.notify({ text: `${messageOf(error)} Nothing was changed.`, problem: true });
  }
}

/** Applies the limits by name and size alone, so that too much is refused before any of it is read. */
async function select(desk: Desk, candidates: Candidates, into?: string): Promise<Map<string, File>> {
  const limits = wasm().limits();
  const selected = new Map<string, File>();
  let bytes = 0;
  desk.notify({ text: "Looking for Terraform files…", progress: { done: 0 } });
  for await (const candidate of candidates) {
    const path = join(into, candidate.path);
    if (!wasm().Project.reads(path)) continue;
    const file = await candidate.file();
    selected.set(path, file);
    bytes += file.size;
    if (file.size > limits.file_bytes)
      throw new Error(`\`${path}\` is past the limit of ${megabytes(limits.file_bytes)} for one file.`);
    if (bytes > limits.total_bytes)
      throw new Error(`The files are past the limit of ${megabytes(limits.total_bytes)} in all.`);
    if (selected.size > limits.files)
      throw new Error(`The folder is past the limit of ${count(limits.files, "file")}.`);
  }
  if (selected.size === 0) throw new Error("No Terraform files were found. State and `.tfvars` files are never read.");
  return selected;
}

async function read(desk: Desk, selected: Map<string, File>): Promise<SourceFile[]> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const waiting = [...selected];
  const files: SourceFile[] = [];
  while (waiting.length > 0) {
    desk.notify({
      text: `Reading ${count(selected.size, "file")}…`,
      progress: { done: files.length, total: selected.size },
    });
    const slice = waiting
      .splice(0, SLICE)
      .map(async ([path, file]) => ({ path, text: decoder.decode(await file.arrayBuffer()) }));
    for (const file of await Promise.all(slice)) {
      desk.session.resolver.add(file);
      files.push(file);
    }
  }
  return files;
}

function asProject({ workspace, session }: Desk, files: SourceFile[]): Change {
  const project = { ...workspace, files };
  session.resolver.sync(project);
  const roots = session.resolver.roots();
  const root = roots[0] ?? "";
  const several = roots.length > 1 ? ` They hold ${roots.length} root modules: pick one above the editor.` : "";
  return {
    workspace: withOptions(project, { root, as_of: null, fresh_checkout: false }),
    says: `Read ${count(files.length, "file")}.${several}`,
    open: inReadingOrder(files, root)[0]?.path,
    replaces: true,
  };
}

function asAddition({ workspace }: Desk, files: SourceFile[]): Change {
  return {
    workspace: withFiles(workspace, files),
    says: `Added ${count(files.length, "file")}.`,
    open: files[0]?.path,
  };
}
