import { readFileSync } from 'node:fs';
import { dot } from '#inference/models';
import { decodeVector } from '#platform';

/** What a model gives in its publisher's implementation. The file's `source` says how it was made. */
export const referenceFor = (model: string) =>
  JSON.parse(readFileSync(`test/fixtures/reference/${model}.json`, 'utf8'));

/** The cosine of a unit vector with one that a fixture holds in base64. */
export const cosine = (vector: Float32Array, packed: string) =>
  dot(vector, decodeVector(Buffer.from(packed, 'base64')));

/** A chessboard over gradients, which a reference implementation can be given without decoding a file. */
export function pattern(width: number, height = width) {
  const data = new Uint8Array(3 * width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      for (let channel = 0; channel < 3; channel++)
        data[3 * (y * width + x) + channel] = x * (channel + 1) + y * 2 + (((x >> 5) + (y >> 5)) % 2) * 90;
  return { data, width, height };
}

/** The greatest difference between two lists of numbers of one length. */
export function greatestDifference(actual: number[], expected: number[]) {
  expect(actual).toHaveLength(expected.length);
  return Math.max(...actual.map((value, index) => Math.abs(value - expected[index])));
}
