/** Bytes to be sent in place of the stored ones. After `bytes`, the rest of `length` is zeros. */
export interface Patch {
  start: number;
  length: number;
  bytes: Buffer;
}

export type ReadRange = (start: number, length: number) => Promise<Buffer>;

/** Apple's and Android's tags, 3GPP's box, XMP, and the EXIF that cameras embed. */
const location = /\xa9xyz|loci|location|GPS|gps |latitude|Exif\0|NCDT/;
const [parents, metadata] = [/^(moov|trak)$/, /^(udta|meta|uuid|XMP_|gps |free|skip)$/];
const maxHeaderBytes = 64 * 1024 ** 2;
/** Each is a read from the store. The header of a fragmented file is among its first few. */
const maxTopBoxes = 32;

function boxAt(head: Buffer, room: number): { type: string; size: number; headSize: number } | undefined {
  if (head.length < 8) return undefined;
  const [short, type] = [head.readUInt32BE(0), head.toString('latin1', 4, 8)];
  const headSize = short === 1 ? 16 : 8;
  if (head.length < headSize) return undefined;
  const size = Math.min(room, short === 1 ? Number(head.readBigUInt64BE(8)) : short || room);
  return size >= headSize ? { type, size, headSize } : undefined;
}

/** Undefined if a location is named where it cannot be blanked, as in the description of a track of positions. */
function patchesIn(boxes: Buffer, offset: number, depth = 0): Patch[] | undefined {
  const patches: Patch[] = [];
  for (let at = 0, box; (box = boxAt(boxes.subarray(at, at + 16), boxes.length - at)); at += box.size) {
    const { type, size, headSize } = box;
    const [whole, start] = [boxes.subarray(at, at + size), offset + at];
    if (parents.test(type) && depth < 2) {
      const inner = patchesIn(whole.subarray(headSize), start + headSize, depth + 1);
      if (!inner) return undefined;
      patches.push(...inner);
    } else if (metadata.test(type) && location.test(whole.toString('latin1'))) {
      const bytes = Buffer.concat([Buffer.from('free'), whole.subarray(8, headSize)]);
      patches.push({ start: start + 4, length: size - 4, bytes });
    } else if (whole.includes('quicktime.location')) return undefined;
  }
  return patches;
}

/**
 * Turns each box of an MP4 or QuickTime file that holds a location into a `free` box of zeros. Nothing moves, so the file
 * needs no second copy, and its ranges hold. Undefined if that would not be enough.
 */
export async function locationPatches(read: ReadRange, fileSize: number): Promise<Patch[] | undefined> {
  const patches: Patch[] = [];
  for (let [at, count] = [0, 0]; fileSize - at >= 8; count++) {
    const box = boxAt(await read(at, Math.min(16, fileSize - at)), fileSize - at);
    if (!box || box.type === 'moof') break;
    if (count === maxTopBoxes) return undefined;
    if (parents.test(box.type) || metadata.test(box.type)) {
      const found = box.size <= maxHeaderBytes && patchesIn(await read(at, box.size), at);
      if (!found) return undefined;
      patches.push(...found);
    }
    at += box.size;
  }
  return patches;
}

/** A stream of the file from byte `start` on, with the patches in place. */
export async function* patched(chunks: AsyncIterable<Buffer>, start: number, patches: Patch[]): AsyncIterable<Buffer> {
  let at = start;
  for await (const chunk of chunks) {
    for (const patch of patches) {
      const [from, to] = [Math.max(at, patch.start), Math.min(at + chunk.length, patch.start + patch.length)];
      if (from >= to) continue;
      chunk.fill(0, from - at, to - at).set(patch.bytes.subarray(from - patch.start, to - patch.start), from - at);
    }
    at += chunk.length;
    yield chunk;
  }
}
