import { wasm } from "../engine/wasm";
import { download } from "../export/download";
import type { Desk } from "../playground/desk";
import { megabytes, messageOf } from "../ui/text";
import { deflated, fromBase64url } from "../workspace/packing";
import { changesReleases } from "./hooks";
import { ask, tried, withoutEmpty } from "./questions";

/** The file takes the bundled snapshot's place, under the same changes. Returns the reason if it is refused. */
export async function importSnapshot(desk: Desk, file: File): Promise<string | undefined> {
  try {
    const limit = wasm().snapshotLimit();
    if (file.size > limit) return `It is larger than the limit of ${megabytes(limit)}.`;
    const packed = await deflated(file);
    const refusal = tried((project) => project.setSnapshot(fromBase64url(packed)));
    if (refusal) return refusal;
    const { workspace } = desk;
    desk.change({
      workspace: { ...workspace, snapshot: { name: file.name, packed }, overlay: withoutEmpty(workspace.overlay) },
      says: `Imported \`${file.name}\` in place of the bundled snapshot.`,
    });
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export function exportSnapshot(desk: Desk): void {
  const name = "pinsight-snapshot.json";
  download(
    name,
    ask(desk, (project) => project.exportSnapshot()),
    "application/json",
  );
  const changes = changesReleases(desk.workspace.overlay) ? ", with your changes in it" : "";
  desk.notify({ text: `Downloaded \`${name}\`${changes}. \`pinsight init --registry\` reads it too.` });
}
