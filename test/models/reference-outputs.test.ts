// Each default model, in fp32, against what its publisher's implementation gives for the same weights and inputs.
import { opaquePixels, toSquare } from '#imaging';
import { captionPrompt, ImageTextEncoder, InferenceModels, summaryPrompt } from '#inference';
import { meanDirection, modelSettings, passageModel, pictureModel } from '#inference/models';
import { decodeVector, loadSettings, settingsSchema } from '#platform';
import { runMedia } from '../support/media.js';
import { cosine, greatestDifference, pattern, referenceFor } from '../support/reference.js';
import { describeWithSamples, sample } from '../support/samples.js';
import { prepareTestModels } from '../support/test-models.js';

const mask = Object.fromEntries(
  ['cache', 'device', 'inferenceBatch', 'passageModel', ...modelSettings].map((name) => [name, true]),
);
let settings, models;
beforeAll(async () => {
  const defaults = loadSettings(settingsSchema.pick(mask));
  settings = { ...defaults, inferencePrecision: 'fp32', models: await prepareTestModels() };
  models = new InferenceModels(settings);
}, 1_200_000);

/** A model stays loaded for all the tests of its suite. */
function describeModel(title: string, suite: () => void) {
  describe(title, () => {
    afterAll(() => models.onApplicationShutdown());
    suite();
  });
}

async function expectTextVectors(encoder, texts: Record<string, string>) {
  const vectors = await encoder.runBatch(Object.keys(texts));
  const cosines = Object.values(texts).map((packed, index) => cosine(vectors[index], packed));
  expect(cosines).toEqual(cosines.map(() => expect.closeTo(1, 5)));
}

/** In any order, and out of the words of the longer text. */
function shareOfWordsInCommon(text: string, other: string) {
  const words = text.split(/\s+/);
  const unmatched = other.split(/\s+/);
  const total = Math.max(words.length, unmatched.length);
  let shared = 0;
  for (const word of words) {
    if (!unmatched.includes(word)) continue;
    unmatched.splice(unmatched.indexOf(word), 1);
    shared++;
  }
  return shared / total;
}

describeModel('SigLIP 2 gives the vectors of transformers', () => {
  const reference = referenceFor('siglip2');
  const model = pictureModel({});

  it('for texts', async () => {
    const encoder = await ImageTextEncoder.forText(model, settings);
    await expectTextVectors(encoder, reference.texts).finally(() => encoder.close());
  });

  it('for pixels that need no resizing', async () => {
    const vector = await models.pictures(model).run(pattern(224).data);
    expect(cosine(vector, reference.pattern)).toBeCloseTo(1, 5);
  });

  describeWithSamples('nearly, for a photo that each side resizes', () => {
    it.each(Object.keys(reference.photos))('%s', async (path) => {
      const square = await toSquare(await opaquePixels(sample(path), 800), model.picture);
      expect(cosine(await models.pictures(model).run(square), reference.photos[path])).toBeGreaterThan(0.98);
    });
  });
});

describeModel('passages have the vectors of sentence-transformers', () => {
  it('with Granite', () => expectTextVectors(models.passages(passageModel(settings)), referenceFor('granite').texts));

  it('with MiniLM', () => {
    const model = passageModel(settings, 'Xenova/all-MiniLM-L6-v2');
    return expectTextVectors(models.passages(model), referenceFor('minilm').texts);
  });
});

describeModel('SmolLM2', () => {
  it('writes the summary of transformers, word for word', async () => {
    const { summaries } = referenceFor('smollm2');
    const written = await models.summarizer.runBatch(Object.keys(summaries).map(summaryPrompt));
    expect(written).toEqual(Object.values(summaries));
  });
});

describeModel('SmolVLM', () => {
  const reference = referenceFor('smolvlm');
  const thinned = (features: Float32Array) => meanDirection([features.filter((_, index) => index % 37 === 0)]);

  it('gives the features and the caption of transformers, for pixels that need no resizing', async () => {
    const features = await models.captionEncoder.run(pattern(512));
    expect(cosine(thinned(features), reference.pattern.features)).toBeCloseTo(1, 5);
    expect(await models.captioner.run(captionPrompt(features))).toBe(reference.pattern.caption);
  });

  describeWithSamples('gives nearly the same features for a photo that each side resizes', () => {
    it.each(Object.keys(reference.photos))('%s', async (path) => {
      const features = await models.captionEncoder.run(await opaquePixels(sample(path), 800));
      expect(cosine(thinned(features), reference.photos[path])).toBeGreaterThan(0.99);
    });
  });
});

describeWithSamples('on the samples', () => {
  describeModel('Whisper', () => {
    const options = '-i - -ar 16000 -ac 1 -f f32le -'.split(' ');

    it.each(referenceFor('whisper').windows)(
      "gives OpenAI's language, words and times for $files",
      async ({ files, language, segments }) => {
        const sound = decodeVector(Buffer.concat(files.map((path) => runMedia('ffmpeg', options, sample(path)))));
        const heard = await models.speech.run(sound.slice(0, 30 * 16_000));
        expect(heard.language).toBe(language);
        expect(heard.segments).toEqual(
          segments.map(({ start, end, text }) => ({ start: expect.closeTo(start), end: expect.closeTo(end), text })),
        );
      },
    );
  });

  describeModel('PP-OCR', () => {
    const { texts } = referenceFor('ocr');
    const drawPage = (pdf: Buffer) => runMedia('pdftoppm', '-scale-to 2048 -png -singlefile -'.split(' '), pdf);

    it.each(Object.keys(texts))('shares nearly all words with RapidOCR for %s', async (path) => {
      const picture = path.endsWith('.pdf') ? drawPage(sample(path)) : sample(path);
      const { text } = await models.ocr.run(await opaquePixels(picture, 2048));
      expect(shareOfWordsInCommon(text, texts[path])).toBeGreaterThan(0.98);
    });
  });

  describeModel('the test-only copies of YuNet and SFace', () => {
    const { photos } = referenceFor('faces');

    it.each([
      ['faces/person-a-3-group-of-four.jpg', 0.9999],
      // Where a large face shrinks, we average its pixels and OpenCV skips some.
      ['faces/person-a-1-portrait.jpg', 0.985],
    ])("give OpenCV's boxes, scores and vectors for %s", async (path, leastCosine) => {
      const pixels = await opaquePixels(sample(path), 2048);
      const { width, height } = pixels;
      const faces = await models.faces.run(pixels);
      expect(faces).toHaveLength(photos[path].length);
      for (const [index, { box, score, vector }] of faces.entries()) {
        const expected = photos[path][index];
        const inPixels = [box.left * width, box.top * height, box.width * width, box.height * height];
        expect(greatestDifference(inPixels, expected.box)).toBeLessThan(0.5);
        expect(score).toBeCloseTo(expected.score, 3);
        expect(cosine(vector, expected.vector)).toBeGreaterThan(leastCosine);
      }
    });
  });
});
