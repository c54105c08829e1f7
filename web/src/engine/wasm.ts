import * as bindings from "../../pkg/pinsight_wasm";

export type Wasm = typeof bindings;

let current: Wasm | undefined;
let loading: Promise<void> | undefined;

/** Starts the one instance that every element on the page shares. */
export function loadWasm(): Promise<void> {
  loading ??= bindings.default().then(() => {
    current = { ...bindings };
  });
  return loading;
}

/** The current instance. After a trap it is another object, and what the old one made is gone. */
export function wasm(): Wasm {
  if (!current) throw new Error("The resolver has not loaded yet.");
  return current;
}
