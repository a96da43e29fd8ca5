import { readFileSync } from 'node:fs';
import { ImageTextEncoder } from '#inference';
import { pictureModel } from '#inference/models';
import { decodeVector, loadSettings, settingsSchema } from '#platform';

/** What the `transformers` implementation gives. */
export const reference = JSON.parse(readFileSync('test/fixtures/siglip-reference.json', 'utf8'));
export const settings = {
  ...loadSettings(settingsSchema.pick({ cache: true, models: true })),
  device: 'cpu',
  inferenceBatch: 8,
  inferencePrecision: 'fp32',
};
export const model = pictureModel({}, 'google/siglip-base-patch16-224');
export const cosine = (vector, packed) =>
  decodeVector(Buffer.from(packed, 'base64')).reduce((sum, value, index) => sum + value * vector[index], 0);

/** Encodes a pattern alone, and in a batch with a bad input. */
export async function expectPatternNear(inferencePrecision: string, least: number) {
  const pattern = Uint8Array.from({ length: 224 * 224 * 3 }, (_, index) => {
    const [y, x, channel] = [Math.floor(index / 672), Math.floor(index / 3) % 224, index % 3];
    return x * (channel + 1) + y * 2 + (((x >> 5) + (y >> 5)) % 2) * 90;
  });
  const encoder = await ImageTextEncoder.forPictures(model, { ...settings, inferencePrecision });
  const [alone, bad, batched] = await Promise.allSettled(
    [pattern, new Uint8Array(3), pattern].map((pixels) => encoder.encode(pixels)),
  );
  await encoder.close();
  expect(bad.status).toBe('rejected');
  for (const { value } of [alone, batched]) expect(cosine(value, reference.pattern)).toBeGreaterThan(least);
}
