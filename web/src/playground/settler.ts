import { analyst, analyzeFully, type FullAnalysis } from "../engine/analyst";
import type { Resolver } from "../engine/resolver";
import { messageOf } from "../ui/text";
import type { Workspace } from "../workspace/workspace";

/** How long typing must pause before the slower analysis runs, in milliseconds. */
const PAUSE = 250;

export interface Settled extends FullAnalysis {
  workspace: Workspace;
}

/** Runs the full analysis when typing pauses, one at a time, and drops any that the files have outrun. */
export class Settler {
  /** It lags behind while someone is typing. */
  settled?: Settled;
  /** Why the last one did not end. */
  problem?: string;

  private wanted?: Workspace;
  private timer?: ReturnType<typeof setTimeout>;
  private queue = Promise.resolve();

  constructor(
    private readonly resolver: Resolver,
    private readonly ended: (settled: Settled | undefined) => void,
  ) {}

  want(workspace: Workspace): void {
    if (workspace === this.wanted) return;
    this.wanted = workspace;
    clearTimeout(this.timer);
    const enqueue = (): void => void (this.queue = this.queue.then(() => this.run(workspace)));
    this.timer = setTimeout(enqueue, (this.settled ?? this.problem) ? PAUSE : 0);
  }

  forget(): void {
    clearTimeout(this.timer);
    this.wanted = this.settled = this.problem = undefined;
  }

  private async run(workspace: Workspace): Promise<void> {
    if (workspace !== this.wanted) return;
    let settled, problem;
    try {
      settled = { ...(await (analyst.elsewhere?.(workspace) ?? analyzeFully(this.resolver, workspace))), workspace };
    } catch (error) {
      problem = messageOf(error);
    }
    if (workspace !== this.wanted) return;
    [this.settled, this.problem] = [settled, problem];
    this.ended(settled);
  }
}
