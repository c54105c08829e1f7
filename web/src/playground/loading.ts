import type { ReactiveController, ReactiveControllerHost } from "lit";
import { loadWasm, startWasm } from "../engine/wasm";
import { messageOf } from "../ui/text";

/** How far the engine has loaded. Its second part is only asked for once the first answer has been painted. */
export class Loading implements ReactiveController {
  /** There is an engine to ask, if only its first part. */
  started = false;
  /** Whatever else the page needs may now be fetched. */
  painted = false;
  /** The whole engine is there, or never will be. */
  ended = false;
  problem?: string;

  private begun = false;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostConnected(): void {
    if (this.begun) return;
    this.begun = true;
    void this.load();
  }

  private async load(): Promise<void> {
    try {
      await startWasm();
      this.reach({ started: true });
      await afterPaint();
      this.reach({ painted: true });
      await loadWasm();
    } catch (error) {
      this.problem = `The resolver could not be loaded (${messageOf(error)}). Reload the page to try again.`;
    }
    this.reach({ painted: true, ended: true });
  }

  private reach(stage: Partial<Loading>): void {
    Object.assign(this, stage);
    this.host.requestUpdate();
  }
}

/** The timeline draws in the frame after the one that tells it its width. A hidden tab has no frames to wait for. */
async function afterPaint(): Promise<void> {
  for (const wait of document.hidden ? [] : [requestAnimationFrame, requestAnimationFrame, setTimeout]) {
    await new Promise<unknown>((resolve) => wait(resolve));
  }
}
