import type { Workspace } from "./workspace";

const STEPS = 200;

/** A workspace with undo and redo. */
export class History {
  private past: Workspace[] = [];
  private future: Workspace[] = [];
  private run?: string;

  constructor(public present: Workspace) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes of the same `run`, such as keystrokes in one file, are undone together. */
  push(next: Workspace, run?: string): void {
    if (run === undefined || run !== this.run) this.past = [...this.past.slice(-STEPS), this.present];
    this.future = [];
    this.run = run;
    this.present = next;
  }

  undo(): void {
    this.move(this.past, this.future);
  }

  redo(): void {
    this.move(this.future, this.past);
  }

  private move(from: Workspace[], to: Workspace[]): void {
    const next = from.pop();
    if (!next) return;
    to.push(this.present);
    this.run = undefined;
    this.present = next;
  }
}
