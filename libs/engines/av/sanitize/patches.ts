/** Bytes to be sent in place of the stored ones. After `bytes`, the rest of `length` is zeros. */
export interface Patch {
  start: number;
  length: number;
  bytes: Buffer;
}

export type ReadRange = (start: number, length: number) => Promise<Buffer>;

/** A stream of the file from byte `start` on, with the patches in place. They must be in order, and must not overlap. */
export async function* patched(chunks: AsyncIterable<Buffer>, start: number, patches: Patch[]): AsyncIterable<Buffer> {
  let at = start;
  let next = 0;
  for await (const chunk of chunks) {
    const end = at + chunk.length;
    for (; next < patches.length; next++) {
      const patch = patches[next];
      if (!patch || patch.start >= end) break;
      const from = Math.max(at, patch.start);
      const to = Math.min(end, patch.start + patch.length);
      if (from < to)
        chunk.fill(0, from - at, to - at).set(patch.bytes.subarray(from - patch.start, to - patch.start), from - at);
      // The rest of it is in the next chunk.
      if (patch.start + patch.length > end) break;
    }
    at = end;
    yield chunk;
  }
}
