import type { Options } from "../engine/wasm";

export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

/** Everything that a playground's answer depends on. It is plain JSON, and is replaced, never changed in place. */
export interface Workspace {
  readonly files: readonly SourceFile[];
  readonly options: Options;
}

export const BLANK: Workspace = { files: [{ path: "versions.tf", text: "" }], options: {} };

export function textOf(workspace: Workspace, path: string): string | undefined {
  return workspace.files.find((file) => file.path === path)?.text;
}

/** Adds files, or replaces those of the same path where they stand. */
export function withFiles(workspace: Workspace, files: readonly SourceFile[]): Workspace {
  const byPath = new Map([...workspace.files, ...files].map((file) => [file.path, file]));
  return { ...workspace, files: [...byPath.values()] };
}

export function withoutFile(workspace: Workspace, path: string): Workspace {
  return { ...workspace, files: workspace.files.filter((file) => file.path !== path) };
}

export function withRenamed(workspace: Workspace, from: string, to: string): Workspace {
  return { ...workspace, files: workspace.files.map((file) => (file.path === from ? { ...file, path: to } : file)) };
}

export function withOptions(workspace: Workspace, options: Options): Workspace {
  return { ...workspace, options: { ...workspace.options, ...options } };
}

/** Takes a workspace out of parsed JSON. The resolver judges the options' values. */
export function readWorkspace(json: unknown): Workspace | undefined {
  if (!isRecord(json) || !isRecord(json.options) || !Array.isArray(json.files)) return undefined;
  if (!json.files.every(isSourceFile)) return undefined;
  return withFiles({ files: [], options: json.options }, json.files);
}

export function isRecord(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

function isSourceFile(json: unknown): json is SourceFile {
  return isRecord(json) && typeof json.path === "string" && typeof json.text === "string";
}
