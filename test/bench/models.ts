import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { opaquePixels, toSquare } from '#imaging';
import { captionPrompt, ImageTextEncoder, InferenceModels, precisionFor, summaryPrompt } from '#inference';
import { passageModel, pictureModel, modelSettings } from '#inference/models';
import { loadSettings, Missing, packageRoot, settingsSchema, type Settings } from '#platform';
import { seconds } from './measure.js';

const leastSeconds = 3;

interface Subject {
  model: { runBatch: (inputs: unknown[]) => Promise<unknown>; close: () => Promise<void> };
  /** They are taken in turn. */
  inputs: unknown[];
}

async function inputsPerSecond({ model, inputs }: Subject, size: number) {
  let turn = 0;
  const next = () => Array.from({ length: size }, () => structuredClone(inputs[turn++ % inputs.length]));
  // On CUDA the first run of each shape chooses its kernels.
  while (turn < inputs.length) await model.runBatch(next());
  let [count, elapsed] = [0, 0];
  for (; elapsed < leastSeconds; count += size) {
    const batch = next();
    elapsed += await seconds(() => model.runBatch(batch));
  }
  return count / elapsed;
}

/** A drawing with one line of text, a few paragraphs and a tone: they come with the project, so it needs no samples. */
async function subjects(settings: Settings): Promise<Record<string, () => Promise<Subject> | Subject>> {
  const caption = '<svg width="2048" height="200"><text x="99" y="99" font-size="70">North harbour light</text></svg>';
  const drawing = await sharp(readFileSync(join(packageRoot, 'docs/examples/scene.svg')))
    .resize(2048, 1536)
    .composite([{ input: Buffer.from(caption), gravity: 'north' }])
    .png()
    .toBuffer();
  const [small, large] = [await opaquePixels(drawing, 800), await opaquePixels(drawing, 2048)];
  // A library's pictures differ in shape, which costs a GPU more than their size does.
  const crops = [
    [2048, 1536],
    [2048, 1152],
    [1152, 1536],
  ].map(([width, height]) => ({ left: 0, top: 0, width, height }));
  const shapes = await Promise.all(
    crops.map(async (crop) => opaquePixels(await sharp(drawing).extract(crop).toBuffer(), 2048)),
  );
  const text = readFileSync(join(packageRoot, 'README.md'), 'utf8');
  const tone = Float32Array.from({ length: 30 * 16_000 }, (_, index) => Math.sin(index / 9) / 4);
  const [models, imageText] = [new InferenceModels(settings), pictureModel(settings)];
  const features = () => models.captionEncoder.run(small).finally(() => models.captionEncoder.close());
  return {
    picture: async () => ({
      model: await ImageTextEncoder.forPictures(imageText, settings),
      inputs: [await toSquare(small, imageText.picture)],
    }),
    text: async () => ({
      model: await ImageTextEncoder.forText(imageText, settings),
      inputs: ['a lighthouse at dusk'],
    }),
    passages: () => ({ model: models.passages(passageModel(settings)), inputs: [text.slice(0, 600)] }),
    reranking: () => ({
      model: models.reranker,
      inputs: [{ query: 'how is it installed', passage: text.slice(0, 600) }],
    }),
    faces: () => ({ model: models.faces, inputs: shapes }),
    ocr: () => ({ model: models.ocr, inputs: shapes }),
    speech: () => ({ model: models.speech, inputs: [tone] }),
    captionEncoder: () => ({ model: models.captionEncoder, inputs: [small] }),
    caption: async () => ({ model: models.captioner, inputs: [captionPrompt(await features())] }),
    summary: () => ({ model: models.summarizer, inputs: [summaryPrompt(text.slice(0, 1000))] }),
    cutout: () => ({ model: models.cutout, inputs: [large] }),
    moderation: () => ({ model: models.moderator, inputs: [small] }),
  };
}

/** Each model's inputs a second by batch size, on SAFELIGHT_DEVICE, beside one input at a time in fp32 on the CPU. */
export async function run() {
  const names = ['cache', 'models', 'device', 'inferenceThreads', 'inferenceBatch', 'inferencePrecision'];
  const mask = Object.fromEntries(
    [...names, 'embeddingModel', 'passageModel', ...modelSettings].map((name) => [name, true]),
  );
  const settings = loadSettings(settingsSchema.pick(mask as never)) as Settings;
  const [chosen, baseline] = [
    await subjects(settings),
    await subjects({ ...settings, device: 'cpu', inferencePrecision: 'fp32' }),
  ];
  const where = `${settings.device}.${precisionFor(settings)}`;
  const sizes = settings.device === 'cuda' ? [1, 8, 32] : [1, 4];

  const [figures, ratios]: Record<string, number>[] = [{}, {}];
  async function rates(subject: Subject, batchSizes: number[]) {
    const found = [];
    try {
      for (const size of batchSizes) found.push(await inputsPerSecond(subject, size));
      return found;
    } finally {
      await subject.model.close();
    }
  }
  for (const name of Object.keys(chosen)) {
    try {
      const found = await rates(await chosen[name](), sizes);
      for (const [index, size] of sizes.entries()) figures[`${name}.${where}.batch${size}`] = found[index];
      [figures[`${name}.baseline`]] = await rates(await baseline[name](), [1]);
      ratios[name] = Math.max(...found) / figures[`${name}.baseline`];
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      console.error(`${name} is not measured: ${error.message}`);
    }
  }
  return { figures, ratios };
}
