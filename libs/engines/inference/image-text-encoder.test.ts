import { existsSync } from 'node:fs';
import { ImageTextEncoder } from '#inference';
import { fetchModel } from '#inference/models';
import { cosine } from '../../../test/support/reference.js';
import { expectPatternNear, model, reference, settings } from '../../../test/support/siglip.js';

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

  it('for a picture, even in a batch with a bad input', () => expectPatternNear('fp32', 0.99999));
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
