import type { Fix, Repair } from "../engine/wasm";
import { withEdits } from "../workspace/edits";
import { withOptions, type Workspace } from "../workspace/workspace";
import type { Change } from "./desk";

export function fixed(workspace: Workspace, { title, edits }: Fix): Change {
  return { workspace: withEdits(workspace, edits), says: `Applied: ${title}`, open: edits[0]?.file };
}

/** A repair is only proven together with its flags, so those are set too. */
export function repaired(workspace: Workspace, repair: Repair): Change {
  const flagged = withOptions(workspace, {
    upgrade: repair.flags.includes("-upgrade") || repair.flags.includes("-update"),
    lockfile_readonly: repair.flags.includes("-lockfile=readonly"),
  });
  return fixed(flagged, repair);
}
