// Just enough of the WebAssembly binary format to mark functions, and to blank them.

const HEADER_BYTES = 8;
const CODE_SECTION = 10;
const [I32_CONST, I32_STORE8] = [0x41, 0x3a];

interface Span {
  start: number;
  end: number;
}

/**
 * A copy in which function `n` sets byte `n` of memory when it is entered. Rust puts its stack first in memory and
 * fills it from the top, so those bytes are free.
 */
export function withMarks(wasm: Uint8Array): Uint8Array<ArrayBuffer> {
  const { section, bodies } = codeOf(wasm);
  const marked = bodies.map(({ start, end }, n) => {
    const code = afterLocals(wasm, start);
    const mark = Buffer.from([I32_CONST, ...leb128(n), I32_CONST, 1, I32_STORE8, 0, 0]);
    return sized(Buffer.concat([wasm.subarray(start, code), mark, wasm.subarray(code, end)]));
  });
  const code = sized(Buffer.concat([leb128(bodies.length), ...marked]));
  return Buffer.concat([wasm.subarray(0, section.start), code, wasm.subarray(section.end)]);
}

/**
 * A copy of the same length in which the functions that are not kept are zeros. That is still a valid module, as zero
 * is both "no locals" and the `unreachable` instruction, and it compresses to little more than what was kept.
 */
export function withOnly(wasm: Uint8Array, keep: (n: number, bytes: number) => boolean): Uint8Array {
  const copy = Uint8Array.from(wasm);
  codeOf(wasm).bodies.forEach(({ start, end }, n) => keep(n, end - start) || copy.fill(0, start, end - 1));
  return copy;
}

/** The code section from its length on, and each function's body. */
function codeOf(wasm: Uint8Array): { section: Span; bodies: Span[] } {
  let id = HEADER_BYTES;
  while (wasm[id] !== CODE_SECTION) id = contentAt(wasm, id + 1).end;
  const { start, end } = contentAt(wasm, id + 1);
  const bodies: Span[] = [];
  for (let at = numberAt(wasm, start).end; at < end; at = bodies.at(-1)?.end ?? end) bodies.push(contentAt(wasm, at));
  return { section: { start: id + 1, end }, bodies };
}

/** Locals are declared in groups, each a count and a one-byte type. */
function afterLocals(wasm: Uint8Array, body: number): number {
  const groups = numberAt(wasm, body);
  let at = groups.end;
  for (let group = 0; group < groups.value; group++) at = numberAt(wasm, at).end + 1;
  return at;
}

/** What follows a length. */
function contentAt(wasm: Uint8Array, at: number): Span {
  const { value, end } = numberAt(wasm, at);
  return { start: end, end: end + value };
}

function numberAt(wasm: Uint8Array, at: number): { value: number; end: number } {
  const byte = wasm[at];
  if (byte === undefined) throw new Error("The wasm module is cut off.");
  if (byte < 0x80) return { value: byte, end: at + 1 };
  const rest = numberAt(wasm, at + 1);
  return { ...rest, value: (byte & 0x7f) + rest.value * 0x80 };
}

/** Always five bytes, which reads the same as a signed and as an unsigned number. */
function leb128(value: number): Buffer {
  return Buffer.from([0, 7, 14, 21, 28].map((shift) => ((value >>> shift) & 0x7f) | (shift < 28 ? 0x80 : 0)));
}

function sized(content: Buffer): Buffer {
  return Buffer.concat([leb128(content.length), content]);
}
