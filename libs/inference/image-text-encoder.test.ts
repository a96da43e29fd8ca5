import { existsSync, readFileSync } from 'node:fs';
import { ImageTextEncoder } from '#inference';
import { fetchModel, pictureModel } from '#inference/models';
import { decodeVector, loadSettings, settingsSchema } from '#platform';

const reference = JSON.parse(readFileSync('test/fixtures/siglip-reference.json', 'utf8'));
const settings = {
  ...loadSettings(settingsSchema.pick({ cache: true, models: true })),
  device: 'cpu',
  inferenceBatch: 8,
  inferencePrecision: 'fp32',
};
const model = pictureModel({}, 'google/siglip-base-patch16-224');
const cosine = (vector, packed) =>
  decodeVector(Buffer.from(packed, 'base64')).reduce((sum, value, index) => sum + value * vector[index], 0);

beforeAll(() => fetchModel(model, settings), 1_200_000);

describe('SigLIP gives the vectors of its reference implementation', () => {
  it('for texts, alone and in a batch', async () => {
    const encoder = await ImageTextEncoder.forText(model, settings);
    const cosines = await Promise.all(
      Object.entries(reference.texts).map(async ([text, packed]) => cosine(await encoder.encode(text), packed)),
    );
    await encoder.close();
    expect(Math.min(...cosines)).toBeGreaterThan(0.99999);
  });

  it.each([
    ['fp32', 0.99999],
    ['fp16', 0.9999],
    // A synthetic pattern moves further than photos do.
    ['int8', 0.985],
  ])('for a picture in %s, even in a batch with a bad input', async (inferencePrecision, least) => {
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
  });
});

it('runs on CUDA or fails: it never falls back to the CPU', async () => {
  const canRun =
    existsSync('/dev/nvidiactl') &&
    existsSync('node_modules/onnxruntime-node/bin/napi-v6/linux/x64/libonnxruntime_providers_cuda.so');
  const outcome = await ImageTextEncoder.forText(model, { ...settings, device: 'cuda' }).then(
    (encoder) => encoder.close().then(() => 'loaded'),
    (error) => error.message,
  );
  expect(outcome).toMatch(canRun ? /^loaded$/ : /could not be loaded on CUDA/);
});
