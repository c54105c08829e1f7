import type { ReactiveController, ReactiveControllerHost } from "lit";
import { analyst, analyzeFully, type FullAnalysis } from "../engine/analyst";
import { Resolver, type Outcome } from "../engine/resolver";
import { Incomplete, instanceEvents, loadWasm, Refusal, startWasm } from "../engine/wasm";
import type { CliChoice, Completion, Report } from "../engine/wasm";
import { messageOf } from "../ui/text";
import { sameRegistry, type Workspace } from "../workspace/workspace";

/** How long typing must pause before the slower analysis runs, in milliseconds. */
const PAUSE = 250;
/** Restarts of the shared wasm instance that one workspace is simulated again for. This ends a loop of traps. */
const RESTARTS = 5;

/** What is worked out when typing pauses. */
export interface Settled extends FullAnalysis {
  workspace: Workspace;
}

interface Host extends ReactiveControllerHost {
  readonly workspace: Workspace;
  settled(report: Report): void;
}

/** Keeps the resolver's answers in step with its host's workspace. */
export class Session implements ReactiveController {
  readonly resolver = new Resolver();
  /** The answer for the current workspace. */
  report?: Report;
  /** What the timeline shows: the current answer or, while a file does not parse, the last good one. */
  drawn?: Outcome;
  /** It lags behind while someone is typing. */
  settled?: Settled;
  /** Why there is no answer. */
  problem?: string;
  /** Why there is an answer but no search for repairs. */
  unsettled?: string;
  clis: CliChoice[] = [];
  /** The first answer has been painted, so what else the page needs may be fetched. */
  painted = false;
  /** The whole engine is there, or will never be. */
  ready = false;

  private loaded = false;
  private finishing = false;
  private settling = false;
  private clisOf?: Workspace;
  private simulated?: Workspace;
  private timer?: ReturnType<typeof setTimeout>;
  private restarts = 0;

  constructor(private readonly host: Host) {
    host.addController(this);
  }

  /** Whether the timeline shows an earlier state of the files. */
  get stale(): boolean {
    return this.drawn?.report !== this.report;
  }

  hostConnected(): void {
    instanceEvents.addEventListener("restart", this.restarted);
    startWasm().then(() => {
      this.loaded = true;
      this.retry();
    }, this.notLoaded);
  }

  hostDisconnected(): void {
    instanceEvents.removeEventListener("restart", this.restarted);
    clearTimeout(this.timer);
    this.loaded = false;
    this.forget();
    this.resolver.free();
  }

  hostUpdate(): void {
    const { workspace } = this.host;
    if (!this.loaded || workspace === this.simulated) return;
    if (this.simulated) this.restarts = 0;
    this.simulated = workspace;
    clearTimeout(this.timer);
    this.attempt(() => {
      this.simulate(workspace);
      if (this.ready) this.timer = setTimeout(() => void this.settle(), this.settled ? PAUSE : 0);
    });
  }

  hostUpdated(): void {
    if (!this.loaded || this.finishing) return;
    this.finishing = true;
    void afterPaint().then(() => this.finishLoading());
  }

  /** Drops the last good answer, when it has nothing to do with the files that come next. */
  forget(): void {
    this.draw(undefined);
    this.settled = undefined;
    this.retry();
  }

  retry(): void {
    this.simulated = undefined;
    this.host.requestUpdate();
  }

  complete(path: string, offset: number): Completion | undefined {
    if (!this.report) return undefined;
    this.resolver.sync(this.host.workspace);
    return this.resolver.complete(this.host.workspace.options, path, offset);
  }

  private simulate(workspace: Workspace): void {
    this.resolver.sync(workspace);
    if (this.resolver.refusal) throw new Refusal(this.resolver.refusal);
    if (!this.clisOf || !sameRegistry(this.clisOf, workspace)) this.clis = this.resolver.clis();
    this.clisOf = workspace;
    const outcome = this.resolver.simulate(workspace.options);
    this.report = outcome.report;
    this.problem = undefined;
    const keepsLastGood = this.drawn && hidesConstraints(outcome.report) && !hidesConstraints(this.drawn.report);
    if (keepsLastGood) outcome.free();
    else this.draw(outcome);
  }

  private draw(outcome: Outcome | undefined): void {
    const old = this.drawn;
    this.drawn = outcome;
    // The timeline holds the old one until the pending updates have run.
    if (old) setTimeout(() => old.free());
  }

  private async finishLoading(): Promise<void> {
    this.painted = true;
    this.host.requestUpdate();
    await loadWasm().then(() => this.settle(), this.notLoaded);
  }

  /** One search runs at a time. If the workspace changes meanwhile, its result is dropped and the next one starts. */
  private async settle(): Promise<void> {
    const { workspace } = this.host;
    this.ready = true;
    this.host.requestUpdate();
    if (this.settling || !this.loaded) return;
    this.settling = true;
    try {
      const analysis = await (analyst.elsewhere?.(workspace) ?? analyzeFully(this.resolver, workspace));
      if (workspace === this.host.workspace && this.report) {
        [this.settled, this.unsettled] = [{ ...analysis, workspace }, undefined];
        this.host.settled(analysis.report);
      }
    } catch (error) {
      [this.settled, this.unsettled] = [undefined, messageOf(error)];
    }
    this.settling = false;
    this.host.requestUpdate();
    if (workspace !== this.host.workspace) await this.settle();
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      // Simulating the same files again would only fail again.
      this.simulated = this.host.workspace;
      this.report = this.settled = undefined;
      if (error instanceof Incomplete)
        return this.ready ? this.notLoaded("part of it is missing") : this.draw(undefined);
      this.problem =
        error instanceof Refusal
          ? error.message
          : `The resolver crashed (${messageOf(error)}) and has been restarted. Your text is untouched.`;
    }
  }

  private readonly notLoaded = (error: unknown): void => {
    this.problem = `The resolver could not be loaded (${messageOf(error)}). Reload the page to try again.`;
    this.report = undefined;
    this.painted = this.ready = true;
    this.host.requestUpdate();
  };

  private readonly restarted = (): void => {
    this.drawn = undefined;
    if (this.restarts++ < RESTARTS) this.simulated = undefined;
    this.host.requestUpdate();
  };
}

/** The timeline draws in the frame after the one that tells it its width. */
async function afterPaint(): Promise<void> {
  for (const wait of [requestAnimationFrame, requestAnimationFrame, setTimeout]) {
    await new Promise<unknown>((resolve) => wait(resolve));
  }
}

/** A broken lock file takes no constraint away, so the timeline goes on following the configuration. */
function hidesConstraints({ syntax_error, diagnostics, lock }: Report): boolean {
  return syntax_error && diagnostics.some(({ severity, at }) => severity === "error" && at?.file !== lock.file);
}
