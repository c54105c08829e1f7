import { redacted } from "../workspace/redact";
import { isRecord, readWorkspace, type Workspace } from "../workspace/workspace";

const FORMAT = 1;
const PREFIX = "pinsight.lesson.";

/** How far somebody has got with one lesson. */
export interface Progress {
  solved: boolean;
  hints: number;
  prediction: string;
  /** A checksum of the starting files that `workspace` and `prediction` belong to. */
  edition: number;
  workspace?: Workspace;
}

/** This visit's progress, which holds even where storage is full or turned off. */
const held = new Map<string, Progress>();

export function storedProgress(id: string): Progress | undefined {
  const json = stored(id);
  if (held.has(id) || json?.format !== FORMAT) return held.get(id);
  return {
    solved: json.solved === true,
    hints: Number(json.hints) || 0,
    prediction: typeof json.prediction === "string" ? json.prediction : "",
    edition: Number(json.edition),
    workspace: readWorkspace(json.workspace),
  };
}

export function saveProgress(id: string, progress: Progress): void {
  held.set(id, progress);
  const before = stored(id);
  // What a later release wrote is left where it is.
  if (Number(before?.format) > FORMAT) return;
  try {
    const workspace = progress.workspace && redacted(progress.workspace).workspace;
    // Another tab may have solved it meanwhile.
    const solved = progress.solved || before?.solved === true;
    localStorage.setItem(PREFIX + id, JSON.stringify({ format: FORMAT, ...progress, solved, workspace }));
  } catch (error) {
    console.warn("Progress is kept only until this tab is closed.", error);
  }
}

function stored(id: string): Record<string, unknown> | undefined {
  try {
    const json: unknown = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return isRecord(json) ? json : undefined;
  } catch {
    return undefined;
  }
}
