import { contentAt, type Box } from './boxes.js';

export interface Span {
  start: number;
  end: number;
}

/** The entries of a table that begins with its version and their number, as 32-bit words. */
function wordsOf(table: Buffer, wordsEach: number, countAt = 4): number[] {
  const length = Math.min(wordsEach * table.readUInt32BE(countAt), Math.floor((table.length - countAt - 4) / 4));
  return Array.from({ length }, (_, index) => table.readUInt32BE(countAt + 4 + 4 * index));
}

function chunkOffsets(short?: Buffer, long?: Buffer): number[] {
  if (short) return wordsOf(short, 1);
  const words = long ? wordsOf(long, 2) : [];
  return words.flatMap((high, index) => (index % 2 ? [] : high * 2 ** 32 + (words[index + 1] ?? 0)));
}

/** Where in the file a track's chunks of samples lie. Undefined if its tables do not tell. */
export function chunksOf(moov: Buffer, track: Box): Span[] | undefined {
  const table = (type: string, leastBytes = 8): Buffer | undefined => {
    const found = contentAt(moov, track, 'mdia', 'minf', 'stbl', type);
    return found && found.length >= leastBytes ? found : undefined;
  };
  const sizeTable = table('stsz', 12);
  const runTable = table('stsc');
  if (!sizeTable || !runTable) return undefined;
  const commonSize = sizeTable.readUInt32BE(4);
  // QuickTime gives uncompressed sound a size of 1, whatever its samples take.
  if (commonSize === 1) return undefined;
  const sizes = commonSize ? [] : wordsOf(sizeTable, 1, 8);
  // Each run is the number of its first chunk, from 1, the samples in each of its chunks, and their description.
  const runs = wordsOf(runTable, 3);

  let run = 0;
  let sample = 0;
  return chunkOffsets(table('stco'), table('co64')).map((start, index) => {
    while ((runs[run + 3] ?? Infinity) <= index + 1) run += 3;
    const count = runs[run + 1] ?? 0;
    const bytes = commonSize * count + sizes.slice(sample, sample + count).reduce((sum, size) => sum + size, 0);
    sample += count;
    return { start, end: start + bytes };
  });
}
