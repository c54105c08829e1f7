import { fromBase64url } from "../workspace/packing";
import type { Overlay, Workspace } from "../workspace/workspace";
import type { Project } from "./wasm";

/** Sends a project its imported snapshot and its overlay, each only when it has changed. */
export class RegistryLayers {
  private packed?: string;
  private overlay?: Overlay;
  private snapshotRefusal?: string;
  private overlayRefusal?: string;

  get refusal(): string | undefined {
    return this.snapshotRefusal ?? this.overlayRefusal;
  }

  sync(project: Project, { snapshot, overlay }: Workspace): void {
    if (snapshot?.packed !== this.packed) {
      this.packed = snapshot?.packed;
      this.snapshotRefusal = project.setSnapshot(this.packed === undefined ? undefined : bytesOf(this.packed));
    }
    if (overlay !== this.overlay) {
      this.overlay = overlay;
      this.overlayRefusal = project.setOverlay(JSON.stringify(overlay ?? {}));
    }
  }
}

/** No bytes at all are refused as damaged, like any others that do not unpack. */
function bytesOf(packed: string): Uint8Array {
  try {
    return fromBase64url(packed);
  } catch {
    return new Uint8Array();
  }
}
