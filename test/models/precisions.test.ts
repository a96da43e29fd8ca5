import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import sharp from 'sharp';
import { opaquePixels } from '#imaging';
import { captionPrompt, InferenceModels } from '#inference';
import { configuredModels, dot, locateModel, modelSettings, overlapOf, passageModel } from '#inference/models';
import { loadSettings, settingsSchema } from '#platform';
import { runMedia } from '../support/media.js';
import { lighthouse } from '../support/pictures.js';
import { describeWithSamples, sample } from '../support/samples.js';
import { expectPatternNear } from '../support/siglip.js';
import { prepareTestModels } from '../support/test-models.js';

const mask = Object.fromEntries(
  ['cache', 'device', 'inferenceBatch', 'passageModel', ...modelSettings].map((name) => [name, true]),
);
let settings, models;
const open = (inferencePrecision, more) => (models = new InferenceModels({ ...settings, inferencePrecision, ...more }));
beforeAll(async () => {
  settings = { ...loadSettings(settingsSchema.pick(mask)), models: await prepareTestModels() };
}, 1_200_000);
afterEach(() => models?.onApplicationShutdown());

async function aloneAndTogether(model, inputs) {
  const alone = [];
  for (const input of inputs) alone.push(await model.run(input));
  return { alone, together: await model.runBatch(inputs) };
}

/** Runs a task on the CPU, with its inputs padded as they are on CUDA. */
async function withFewShapes(task, names, inputs) {
  const plan = names.map((name) =>
    locateModel(
      configuredModels(settings).find((model) => model.name === name),
      settings,
    ),
  );
  const workerData = { task, plan, device: 'cpu', threads: 2, precision: 'fp32', arena: false, fewShapes: true };
  const thread = new Worker('./dist/libs/engines/inference/threads/main.js', { workerData, execArgv: [] });
  await once(thread, 'message');
  thread.postMessage(inputs);
  const [{ outputs, error }] = await once(thread, 'message');
  await thread.terminate();
  expect(error).toBeUndefined();
  return outputs;
}

it.each(['fp32', 'fp16'])(
  'writes in %s the same captions in a batch of unequal prompts as alone',
  async (precision) => {
    const features = await open('fp32').captionEncoder.run(await opaquePixels(await lighthouse(), 800));
    await models.onApplicationShutdown();
    const prompt = { ...captionPrompt(features), maxTokens: 16 };
    const question = {
      before: 'User:',
      subject: 'What is the capital of France?',
      after: '\nAssistant:',
      maxTokens: 8,
    };
    const { alone, together } = await aloneAndTogether(open(precision).captioner, [question, prompt]);
    expect(alone).toEqual([expect.stringMatching(/Paris/), expect.stringMatching(/lighthouse|tower/i)]);
    expect(together).toEqual(alone);
  },
);

it.each([
  ['fp16', 0.9999],
  // A synthetic pattern moves further than photos do.
  ['int8', 0.985],
])("gives in %s the picture's vector of SigLIP's reference implementation", (precision, least) =>
  expectPatternNear(precision, least),
);

it('gives a short passage the same vector beside a long one', async () => {
  const texts = ['A harbour.', readFileSync('README.md', 'utf8')];
  const { alone, together } = await aloneAndTogether(open('auto').passages(passageModel(settings)), texts);
  expect(together.map((vector, index) => dot(vector, alone[index]))).toEqual([expect.closeTo(1), expect.closeTo(1)]);
});

it('tells in int8 as in fp32 which passage answers a question', async () => {
  const pairs = ['Berlin hat 3,5 Millionen Einwohner.', 'New York is famous for its museums.'].map((passage) => ({
    query: 'How many people live in Berlin?',
    passage,
  }));
  const [right, wrong] = await open('fp32').reranker.runBatch(pairs);
  await models.onApplicationShutdown();
  expect([right > 2, wrong < -2]).toEqual([true, true]);
  expect(await open('int8').reranker.runBatch(pairs)).toEqual([expect.closeTo(right, 0), expect.closeTo(wrong, 0)]);
});

it('reads each picture of a batch, down to letters of a sixtieth of its width', async () => {
  const sign = async (text, size) => {
    const svg = `<svg width="2048" height="1536"><text x="700" y="300" font-family="sans-serif" font-size="${size}">${text}</text></svg>`;
    const ground = await sharp(Buffer.from(Array.from({ length: 144 }, (_, at) => 150 + ((at * at * 31) % 77))), {
      raw: { width: 8, height: 6, channels: 3 },
    })
      .resize(2048)
      .png()
      .toBuffer();
    const picture = sharp(ground).composite([{ input: Buffer.from(svg) }]);
    return opaquePixels(await picture.png().toBuffer(), 2048);
  };
  const pictures = [await sign('Platform 42', 34), await sign('', 34), await sign('STOP', 320)];
  expect((await open('auto').ocr.runBatch(pictures)).map(({ text }) => text)).toEqual(['Platform 42', '', 'STOP']);
});

it('reads a padded picture of any proportions, and none of its copies', async () => {
  const lines = ['Gate 7', 'The last ferry to the islands leaves at midnight'];
  const notice = async (width, height) => {
    const texts = lines.map(
      (line, row) => `<text x="20" y="${28 + 40 * row}" font-family="sans-serif" font-size="26">${line}</text>`,
    );
    const svg = `<svg width="${width}" height="${height}"><rect width="100%" height="100%" fill="white"/>${texts.join('')}</svg>`;
    return opaquePixels(await sharp(Buffer.from(svg)).png().toBuffer(), 2048);
  };
  const pictures = [await notice(800, 600), await notice(2048, 80), await notice(760, 1500)];
  const read = await withFewShapes('ocr', [settings.ocrModel], pictures);
  expect(read).toEqual(Array(3).fill({ text: lines.join('\n'), illegibleLines: 0 }));
});

describeWithSamples('on the samples', () => {
  it('finds the same faces in a padded picture', async () => {
    const group = await opaquePixels(sample('faces/person-a-3-group-of-four.jpg'), 2048);
    const faces = await open('auto').faces.run(group);
    const [padded] = await withFewShapes(
      'faces',
      [settings.faceDetectionModel, settings.faceRecognitionModel],
      [group],
    );
    const likenesses = padded.map(({ box, vector }, index) => [
      overlapOf(box, faces[index].box),
      dot(vector, faces[index].vector),
    ]);
    expect(likenesses).toEqual(Array(4).fill([expect.closeTo(1), expect.closeTo(1)]));
  });

  it('finds the same faces in a batch', async () => {
    const group = await opaquePixels(sample('faces/person-a-3-group-of-four.jpg'), 2048);
    const blank = { ...group, data: Buffer.alloc(group.data.length) };
    const { alone, together } = await aloneAndTogether(open('auto').faces, [blank, group]);
    expect(together.map(({ length }) => length)).toEqual([0, 4]);
    expect(together[1].map(({ vector }, index) => dot(vector, alone[1][index].vector))).toEqual(
      Array(4).fill(expect.closeTo(1)),
    );
  });

  it.each(['int8', 'fp16'])('hears in %s each window of a batch to its own end', async (precision) => {
    const options = '-i - -ar 16000 -ac 1 -f f32le -'.split(' ');
    const samples = new Float32Array(
      Uint8Array.from(runMedia('ffmpeg', options, sample('av/speech-english-7s.wav'))).buffer,
    );
    const heard = await open(precision).speech.runBatch([samples.slice(0, 50_000), samples]);
    expect(heard.map(({ language, segments }) => `${language}: ${segments.map(({ text }) => text).join(' ')}`)).toEqual(
      [
        expect.stringMatching(/^en: .*Dashwood.*leisure( to( consider)?)?\W*$/),
        expect.stringMatching(/^en: .*Dashwood.*to do for them\.$/),
      ],
    );
  });
});
