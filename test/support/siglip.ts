import { readFileSync } from 'node:fs';
import { ImageTextEncoder } from '#inference';
import { pictureModel } from '#inference/models';
import { loadSettings, settingsSchema } from '#platform';
import { cosine, pattern } from './reference.js';

/** What the `transformers` implementation gives. */
export const reference = JSON.parse(readFileSync('test/fixtures/siglip-reference.json', 'utf8'));
export const settings = {
  ...loadSettings(settingsSchema.pick({ cache: true, models: true })),
  device: 'cpu',
  inferenceBatch: 8,
  inferencePrecision: 'fp32',
};
export const model = pictureModel({}, 'google/siglip-base-patch16-224');

/** Encodes a pattern alone, and in a batch with a bad input. */
export async function expectPatternNear(inferencePrecision: string, least: number) {
  const { data } = pattern(224);
  const encoder = await ImageTextEncoder.forPictures(model, { ...settings, inferencePrecision });
  const [alone, bad, batched] = await Promise.allSettled(
    [data, new Uint8Array(3), data].map((pixels) => encoder.encode(pixels)),
  );
  await encoder.close();
  expect(bad.status).toBe('rejected');
  for (const { value } of [alone, batched]) expect(cosine(value, reference.pattern)).toBeGreaterThan(least);
}
