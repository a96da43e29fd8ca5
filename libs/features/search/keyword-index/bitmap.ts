import { TypedFastBitSet } from 'typedfastbitset';

/** A set of documents, by their numbers. Its bytes are little-endian, as those of every supported processor are. */
export type Bitmap = TypedFastBitSet;

export const bitmapOf = (numbers?: Iterable<number>): Bitmap => new TypedFastBitSet(numbers);

/** `union` would double the memory that it needs at each step. */
export const unionOf = (bitmaps: Iterable<Bitmap>): Bitmap =>
  [...bitmaps].reduce((union, bitmap) => union.new_union(bitmap), bitmapOf());

/** A posting covers this many numbers, so that a change rewrites at most 2 kB of it. */
export const blockSize = 16_384;
const blockBytes = blockSize / 8;
const blockWords = blockSize / 32;

export const blockOf = (number: number): number => Math.floor(number / blockSize);

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

/** The part of a bitmap that lies in a block, with numbers from 0. It shares the bitmap's memory. */
export const blockIn = (bitmap: Bitmap, block: number): Bitmap =>
  TypedFastBitSet.fromWords(bitmap.words.subarray(block * blockWords, (block + 1) * blockWords));

/** An empty bitmap that need not grow to take the numbers of so many blocks. */
export const emptyBlocks = (count: number): Bitmap => TypedFastBitSet.fromWords(new Uint32Array(count * blockWords));

/** A block's numbers as they are stored: a list of 16-bit numbers where that is shorter, and otherwise a bit for each. */
export const encodePosting = (block: Bitmap): Buffer =>
  bytesOf(2 * block.size() < blockBytes ? Uint16Array.from(block.array()) : block.words);

/** A stored posting's numbers, within its block. */
export function numbersIn(posting: Buffer): number[] {
  if (posting.length >= blockBytes) return addPosting(emptyBlocks(1), 0, posting).array();
  const numbers = [];
  for (let at = 0; at < posting.length; at += 2) numbers.push(posting.readUInt16LE(at));
  return numbers;
}

/** Adds a stored posting's numbers to a bitmap. */
export function addPosting(bitmap: Bitmap, block: number, posting: Buffer): Bitmap {
  if (posting.length < blockBytes) {
    for (const number of numbersIn(posting)) bitmap.add(block * blockSize + number);
    return bitmap;
  }
  bitmap.resize((block + 1) * blockSize - 1);
  const { words } = bitmap;
  for (let at = 0, word = block * blockWords; at < blockBytes; at += 4, word++)
    words[word] = (words[word] ?? 0) | posting.readUInt32LE(at);
  return bitmap;
}
