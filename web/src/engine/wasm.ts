import * as bindings from "../../pkg/pinsight_wasm";

export type * from "../../pkg/pinsight_wasm";
export type Wasm = typeof bindings;

/** A way to fetch the engine in two steps. */
export interface Parts {
  /** Running, but it traps on anything that a first answer seldom needs. */
  first: Promise<Wasm>;
  whole(): Promise<WebAssembly.Module>;
}

let parts: Parts | undefined;
let current: Wasm | undefined;
let starting: Promise<void> | undefined;
let loading: Promise<void> | undefined;
let whole = false;

/** Fires `restart` when the instance has been replaced. */
export const instanceEvents = new EventTarget();

/** Input that the resolver does not accept. The instance is unharmed. */
export class Refusal extends Error {}

/** The call needs more than the engine's first part. `restart` fires when the rest is there. */
export class Incomplete extends Error {}

/** Call it before anything else here. */
export function loadInParts(given: Parts): void {
  parts = given;
  starting = given.first.then((first) => void (current ??= { ...first }));
}

/** Starts the one instance that every element on the page shares. */
export function loadWasm(): Promise<void> {
  return loading ?? loadFrom(parts?.whole());
}

/** Without a module, the engine is fetched from beside its bindings. */
export function loadFrom(module: Promise<WebAssembly.Module> | undefined): Promise<void> {
  loading ??= (async () => {
    await bindings.default(module && { module_or_path: await module });
    const first = current;
    if (first) reset(first);
    [current, whole] = [{ ...bindings }, true];
    if (first) instanceEvents.dispatchEvent(new Event("restart"));
  })();
  return loading;
}

/** Sooner than `loadWasm`, for a caller that can take `Incomplete` for an answer. */
export function startWasm(): Promise<void> {
  return starting ?? loadWasm();
}

export function isWhole(): boolean {
  return whole;
}

/** The current instance. After a trap it is another object, and what the old one made is gone. */
export function wasm(): Wasm {
  if (!current) throw new Error("The resolver has not loaded yet.");
  return current;
}

/** Runs a call that may trap. A trap may leave memory in any state, so the instance is replaced. */
export function guarded<T>(call: (instance: Wasm) => T): T {
  const instance = wasm();
  try {
    return call(instance);
  } catch (thrown) {
    // The bindings throw their own errors as strings.
    if (typeof thrown === "string") throw new Refusal(thrown);
    reset(instance);
    current = { ...instance };
    if (!whole) throw new Incomplete("The resolver is still loading. Try again in a moment.");
    instanceEvents.dispatchEvent(new Event("restart"));
    throw thrown;
  }
}

/** Like `guarded`, for work that is done again at a `restart` anyway. */
export function unlessIncomplete<T>(call: (instance: Wasm) => T): T | undefined {
  try {
    return guarded(call);
  } catch (error) {
    if (error instanceof Incomplete) return undefined;
    throw error;
  }
}

/** The restart happens at the next call. Until then, the garbage collector would free objects in the old memory. */
function reset(instance: Wasm): void {
  instance.restart();
  instance.limits();
}
