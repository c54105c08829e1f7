import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Plugin } from "vite";
import type * as Bindings from "../pkg/pinsight_wasm";
import { rehearse } from "./rehearsal.ts";
import { withMarks, withOnly } from "./wasm-binary.ts";

const PACKAGE = new URL("../pkg/", import.meta.url);
/** Leaving out a function as short as this would save next to nothing. */
const SHORT = 16;

/**
 * Cuts the engine in two, in `pkg/parts`, so that the first answer waits for about half of it. `first.wasm`
 * has all the data, and the functions that a rehearsal of the examples runs. `rest.wasm` has the bytes that it lacks.
 */
export function engineParts(): Plugin {
  return {
    name: "pinsight-engine-parts",
    buildStart: cut,
    watchChange: (file) => (file.endsWith("pinsight_wasm_bg.wasm") ? cut() : undefined),
  };
}

async function cut(): Promise<void> {
  const whole = readFileSync(new URL("pinsight_wasm_bg.wasm", PACKAGE));
  // The bindings hold one instance, so each rehearsal needs a copy of its own.
  const source = `${readFileSync(new URL("pinsight_wasm.js", PACKAGE), "utf8")}//${performance.now()}`;
  const bindings = (await import(`data:text/javascript,${encodeURIComponent(source)}`)) as typeof Bindings;
  const { memory } = bindings.initSync({ module: withMarks(whole) });
  rehearse(bindings);
  const ran = new Uint8Array(memory.buffer);
  const first = withOnly(whole, (n, bytes) => ran[n] === 1 || bytes <= SHORT);
  const rest = first.map((byte, at) => byte ^ (whole[at] ?? 0));
  mkdirSync(new URL("parts", PACKAGE), { recursive: true });
  writeFileSync(new URL("parts/first.wasm", PACKAGE), first);
  writeFileSync(new URL("parts/rest.wasm", PACKAGE), rest);
}
