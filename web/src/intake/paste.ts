import type { Desk } from "../playground/desk";
import { withFiles } from "../workspace/workspace";

/** Where text was pasted: outside the editor, over everything in the open file, or among its text. */
export type PasteTarget = "page" | "whole file" | "caret";

/** Every paste comes through here. Returns false to let the editor insert the text as it is. */
export function takePaste(desk: Desk, text: string, target: PasteTarget): boolean {
  if (target !== "page") return false;
  const path = desk.openPath;
  desk.change({ workspace: withFiles(desk.workspace, [{ path, text }]), says: `Pasted as \`${path}\`.` });
  return true;
}
