import { redacted } from "../workspace/redact";
import { isRecord, readWorkspace, type Workspace } from "../workspace/workspace";

const FORMAT = 1;
const PREFIX = "pinsight.draft.";

export interface Draft {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  workspace: Workspace;
  /** The files that credentials were taken out of. */
  redacted: string[];
}

/** Each draft has a key of its own in localStorage. This visit's drafts are also held as typed, whether they fit or not. */
export class Drafts {
  private readonly held = new Map<string, Draft>();
  private readonly unsaved = new Set<string>();
  /** When each draft was saved, as this tab last read or wrote it. */
  private readonly seen = new Map<string, number>();

  get allSaved(): boolean {
    return this.unsaved.size === 0;
  }

  /** Newest first. */
  list(): Draft[] {
    const ids = new Set([...this.held.keys(), ...storedIds()]);
    return [...ids].flatMap((id) => this.held.get(id) ?? stored(id) ?? []).sort((a, b) => b.savedAt - a.savedAt);
  }

  open(id: string | undefined): Draft | undefined {
    const draft = id === undefined ? undefined : (this.held.get(id) ?? stored(id));
    if (draft && !this.held.has(draft.id)) this.seen.set(draft.id, draft.savedAt);
    return draft;
  }

  /** Returns the draft's id: a new one if it had none, or if another tab has since saved its own text under the old one. */
  save(previous: string | undefined, title: string, workspace: Workspace): string {
    const id =
      previous !== undefined && this.isOurs(previous) ? previous : crypto.getRandomValues(new Uint32Array(2)).join("-");
    if (previous !== undefined) this.release(previous);
    const savedAt = Date.now();
    this.held.set(id, { id, title, savedAt, workspace, redacted: [] });
    try {
      const { workspace: clean, paths } = redacted(workspace);
      localStorage.setItem(
        PREFIX + id,
        JSON.stringify({ format: FORMAT, title, savedAt, workspace: clean, redacted: paths }),
      );
      this.seen.set(id, savedAt);
    } catch {
      this.unsaved.add(id);
    }
    return id;
  }

  remove(id: string): void {
    this.release(id);
    if (stored(id)) localStorage.removeItem(PREFIX + id);
  }

  private isOurs(id: string): boolean {
    const savedAt = stored(id)?.savedAt;
    return savedAt === undefined || savedAt === this.seen.get(id);
  }

  private release(id: string): void {
    this.held.delete(id);
    this.unsaved.delete(id);
  }
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** What cannot be read, such as a later release's format, is left where it is. */
function stored(id: string): Draft | undefined {
  try {
    const json: unknown = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    if (!isRecord(json) || json.format !== FORMAT) return undefined;
    const workspace = readWorkspace(json.workspace);
    const paths = Array.isArray(json.redacted) ? json.redacted.map(String) : [];
    return workspace && { id, title: String(json.title), savedAt: Number(json.savedAt), workspace, redacted: paths };
  } catch {
    return undefined;
  }
}
