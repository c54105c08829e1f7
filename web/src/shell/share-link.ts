import { megabytes } from "../ui/text";
import { deflated, fromBase64url } from "../workspace/packing";
import { isRecord, readWorkspace, type Workspace } from "../workspace/workspace";

/** A link's payload is this number, a dot, and base64url of zlib-compressed JSON. */
const FORMAT = 1;
/** Unpacked bytes. JSON's escapes make files longer, so it is twice what the resolver accepts. */
const LIMIT = 32 * 2 ** 20;

export interface Shared {
  workspace: Workspace;
  /** The date of the registry snapshot that the sender saw. */
  snapshot?: string;
}

export async function pack(shared: Shared): Promise<string> {
  return `${FORMAT}.${await deflated(JSON.stringify(shared))}`;
}

/** Throws an error whose message is for the person who opened the link. */
export async function unpack(payload: string): Promise<Shared> {
  // What follows the base64 is punctuation from the sentence that the link stood in.
  const [, format, base64url = ""] = /^(\d+)\.([\w-]*)/.exec(payload) ?? [];
  if (Number(format) > FORMAT)
    throw new Error("This link was made by a newer release of Pinsight. Reload the page to update it.");
  const tooLarge = new Error(`This link unpacks to more than the limit of ${megabytes(LIMIT)}.`);
  const json = await inflate(base64url, tooLarge).catch((error: unknown) => {
    if (error === tooLarge) throw tooLarge;
  });
  const workspace = isRecord(json) && readWorkspace(json.workspace);
  if (!workspace)
    throw new Error(
      "This link is cut off or damaged. Some chat tools shorten long links: ask for it again in a code block.",
    );
  return { workspace, snapshot: typeof json.snapshot === "string" ? json.snapshot : undefined };
}

/** The decompressor unpacks each chunk whole, so it is fed small ones and stopped as soon as the limit is passed. */
async function inflate(base64url: string, tooLarge: Error): Promise<unknown> {
  const CHUNK = 1024;
  const bytes = fromBase64url(base64url);
  let fed = 0;
  let unpacked = 0;
  const chunks = new ReadableStream<BufferSource>({
    pull: (stream) => (fed < bytes.length ? stream.enqueue(bytes.slice(fed, (fed += CHUNK))) : stream.close()),
  });
  const reader = chunks.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    unpacked += part.value.length;
    if (unpacked > LIMIT) {
      await reader.cancel();
      throw tooLarge;
    }
    parts.push(part.value);
  }
  return new Response(new Blob(parts)).json();
}
