/** A box of an MP4 or a QuickTime file. */
export interface Box {
  type: string;
  start: number;
  /** Where its content begins. */
  content: number;
  end: number;
}

/** The box whose first bytes are `head`, at `start`. One that claims more room than there is before `limit` is cut to that. */
export function boxAt(head: Buffer, start: number, limit: number): Box | undefined {
  if (head.length < 8) return undefined;
  const short = head.readUInt32BE(0);
  const headSize = short === 1 ? 16 : 8;
  if (head.length < headSize) return undefined;
  const size = Math.min(limit - start, short === 1 ? Number(head.readBigUInt64BE(8)) : short || limit - start);
  return size < headSize
    ? undefined
    : { type: head.toString('latin1', 4, 8), start, content: start + headSize, end: start + size };
}

/** The boxes in a box of `bytes`, up to the first that cannot be read. */
export function childrenOf(bytes: Buffer, { content, end }: Pick<Box, 'content' | 'end'>): Box[] {
  const boxes: Box[] = [];
  for (let at = content, box; (box = boxAt(bytes.subarray(at, Math.min(end, at + 16)), at, end)); at = box.end)
    boxes.push(box);
  return boxes;
}

/** The content of the box at this path under `parent`. */
export function contentAt(bytes: Buffer, parent: Box, ...path: string[]): Buffer | undefined {
  let box: Box | undefined = parent;
  for (const type of path) box = box && childrenOf(bytes, box).find((child) => child.type === type);
  return box && bytes.subarray(box.content, box.end);
}
