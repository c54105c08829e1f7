// How the site runs the engine: fetched in two parts (see build/engine-parts.ts), and with a worker for slow work.

import firstUrl from "../../pkg/parts/first.wasm?url";
import restUrl from "../../pkg/parts/rest.wasm?url";
import { analyst, type FullAnalysis } from "../engine/analyst";
import { loadInParts, type Wasm } from "../engine/wasm";
import type { Workspace } from "../workspace/workspace";
import { keepForOffline, loadFonts } from "./extras";
import type { Answer, Question } from "./worker";

/** Bindings hold one module for good, so the first part has a copy of its own. */
const [copy] = Object.values(import.meta.glob<Wasm>("../../pkg/pinsight_wasm.js", { query: "?copy", eager: true }));
const firstBytes = bytesOf(firstUrl);
let engine: Promise<WebAssembly.Module> | undefined;
let worker: Worker | undefined;

if (copy) loadInParts({ first: copy.default({ module_or_path: firstBytes }).then(() => copy), whole });
analyst.elsewhere = askWorker;

/** It is first asked for when the first answer has been painted. */
function whole(): Promise<WebAssembly.Module> {
  return (engine ??= fetchTheRest());
}

async function fetchTheRest(): Promise<WebAssembly.Module> {
  loadFonts();
  const [first, rest] = await Promise.all([firstBytes, bytesOf(restUrl)]);
  keepForOffline();
  return WebAssembly.compile(first.map((byte, at) => byte ^ (rest[at] ?? 0)));
}

async function bytesOf(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function askWorker(workspace: Workspace): Promise<FullAnalysis> {
  const question: Question = { engine: await whole(), workspace };
  const { port1, port2 } = new MessageChannel();
  const asked = (worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  const waiting = new AbortController();
  const answer = await new Promise<Answer>((resolve) => {
    const failed = (): void => {
      worker = undefined;
      resolve({ problem: "its worker could not be started." });
    };
    asked.addEventListener("error", failed, { signal: waiting.signal });
    port1.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data);
    asked.postMessage(question, [port2]);
  });
  waiting.abort();
  port1.close();
  if ("problem" in answer) throw new Error(answer.problem);
  return answer.analysis;
}
