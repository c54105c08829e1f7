import { Resolver } from "../engine/resolver";
import type { Amendment, DependencyKind, Fault, Project, Verb } from "../engine/wasm";
import type { Desk } from "../playground/desk";
import type { Overlay } from "../workspace/workspace";

/** Asks the playground's project, once it has the workspace's registry. */
export function ask<T>({ session, workspace }: Desk, question: (project: Project) => T): T {
  session.resolver.sync(workspace);
  return session.resolver.call(question);
}

/** Tries something on a project of its own, so that a refusal disturbs nothing. */
export function tried<T>(question: (project: Project) => T): T {
  const resolver = new Resolver();
  try {
    return resolver.call(question);
  } finally {
    resolver.free();
  }
}

/** Makes one change to the overlay, as a step that can be undone, or returns why not. */
export function amend(desk: Desk, verb: Verb, kind: DependencyKind, form: Amendment): Fault | undefined {
  const result = ask(desk, (project) => project.amend(verb, kind, form));
  if ("fault" in result) return result.fault;
  setOverlay(desk, JSON.parse(result.overlay) as Overlay, result.says);
  return undefined;
}

export function setOverlay(desk: Desk, overlay: Overlay | undefined, says: string): void {
  desk.change({ workspace: { ...desk.workspace, overlay: unlessBlank(overlay) }, says });
}

export function withoutChanges(overlay: Overlay | undefined): Overlay {
  return overlay?.mirrors ? { format: 1, mirrors: overlay.mirrors } : { format: 1 };
}

export function withoutEmpty(overlay: Overlay | undefined): Overlay | undefined {
  return unlessBlank(Object.fromEntries(Object.entries(overlay ?? {}).filter(([key]) => key !== "empty")));
}

function unlessBlank(overlay: Overlay | undefined): Overlay | undefined {
  return Object.keys(overlay ?? {}).some((key) => key !== "format") ? overlay : undefined;
}
