import type { ReactiveController, ReactiveControllerHost } from "lit";
import { Resolver, type Outcome } from "../engine/resolver";
import { instanceEvents, loadWasm, Refusal, type CliChoice, type Completion, type Report } from "../engine/wasm";
import { messageOf } from "../ui/text";
import { manifestPath } from "../workspace/paths";
import { textOf, type Workspace } from "../workspace/workspace";

/** How long typing must pause before the slower analysis runs, in milliseconds. */
const PAUSE = 250;
/** Restarts of the shared wasm instance that one workspace is simulated again for. This ends a loop of traps. */
const RESTARTS = 5;

/** What is worked out when typing pauses. */
export interface Settled {
  workspace: Workspace;
  /** With repairs and the regression. */
  report: Report;
  /** With installed modules: the same command on the other machine, laptop or fresh checkout. */
  counterpart?: Report;
  roots: string[];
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
  clis: CliChoice[] = [];

  private loaded = false;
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
    loadWasm().then(
      () => {
        this.loaded = true;
        this.retry();
      },
      (error: unknown) => {
        this.problem = `The resolver could not be loaded (${messageOf(error)}). Reload the page to try again.`;
        this.host.requestUpdate();
      },
    );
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
      this.timer = setTimeout(() => this.settle(workspace), this.settled ? PAUSE : 0);
    });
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
    if (this.clis.length === 0) this.clis = this.resolver.clis();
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

  private settle(workspace: Workspace): void {
    const { options } = workspace;
    this.attempt(() => {
      this.resolver.sync(workspace);
      this.settled = { workspace, report: this.resolver.analyze(options), roots: this.resolver.roots() };
      if (textOf(workspace, manifestPath(options.root)) === undefined) return;
      const other = this.resolver.simulate({ ...options, fresh_checkout: !options.fresh_checkout });
      other.free();
      this.settled.counterpart = other.report;
    });
    this.host.requestUpdate();
    if (this.settled?.workspace === workspace) this.host.settled(this.settled.report);
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      // Simulating the same files again would only fail again.
      this.simulated = this.host.workspace;
      this.report = this.settled = undefined;
      this.problem =
        error instanceof Refusal
          ? error.message
          : `The resolver crashed (${messageOf(error)}) and has been restarted. Your text is untouched.`;
    }
  }

  private readonly restarted = (): void => {
    this.drawn = undefined;
    if (this.restarts++ < RESTARTS) this.simulated = undefined;
    this.host.requestUpdate();
  };
}

/** A broken lock file takes no constraint away, so the timeline goes on following the configuration. */
function hidesConstraints({ syntax_error, diagnostics, lock }: Report): boolean {
  return syntax_error && diagnostics.some(({ severity, at }) => severity === "error" && at?.file !== lock.file);
}
