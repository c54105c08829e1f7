import { manifestPath } from "../workspace/paths";
import { textOf, type Workspace } from "../workspace/workspace";
import type { Resolver } from "./resolver";
import type { Report } from "./wasm";

/** What takes too long for every keystroke. */
export interface FullAnalysis {
  /** With repairs and the regression. */
  report: Report;
  /** With installed modules: the same command on the other machine, laptop or fresh checkout. */
  counterpart?: Report;
  roots: string[];
}

export function analyzeFully(resolver: Resolver, workspace: Workspace): FullAnalysis {
  const { options } = workspace;
  resolver.sync(workspace);
  const analysis = { report: resolver.analyze(options), roots: resolver.roots() };
  if (textOf(workspace, manifestPath(options.root)) === undefined) return analysis;
  const other = resolver.simulate({ ...options, fresh_checkout: !options.fresh_checkout });
  other.free();
  return { ...analysis, counterpart: other.report };
}

/** The site hands this job to a worker. An embed cannot, as a worker has to come from its host's own origin. */
export const analyst: { elsewhere?: (workspace: Workspace) => Promise<FullAnalysis> } = {};
