import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { json } from 'node:stream/consumers';
import { InferenceModels, Summarizer } from '#inference';
import { choicePhrases, phraseFor, Phrases, pictureModel, readVocabulary } from '#inference/models';
import { Missing, Unavailable } from '#platform';
import { localServer } from '../../../test/support/local-server.js';
import { fc } from '../../../test/support/properties.js';
import { alignment, template } from './faces/geometry.js';
import { findRegions } from './ocr/regions.js';

it.each(['siglip', 'siglip2'])(
  'ships a %s vector for each of over a thousand labels, and every other phrase',
  async (name) => {
    const phrases = new Phrases(pictureModel({}, `google/${name}-base-patch16-224`), (phrase) =>
      Promise.reject(new Error(`run "npm run phrases": ${phrase}`)),
    );
    const labels = [...readVocabulary()];
    expect(labels.length).toBeGreaterThan(1000);
    expect(
      (await phrases.compare([new Float32Array(768)], [...labels.map(phraseFor), ...choicePhrases])).size,
    ).toBeGreaterThan(labels.length);
  },
);

it('says which setting to supply when a model cannot be had', async () => {
  const hub = await localServer((_, response) => response.writeHead(404).end());
  process.env.HF_ENDPOINT = hub.url;
  const cache = mkdtempSync(`${tmpdir()}/safelight-no-models-`);
  const models = new InferenceModels({
    cache,
    speechModel: 'nobody/nothing',
    ocrModel: 'none',
  });
  await expect(models.speech.run(new Float32Array(1))).rejects.toThrow(
    /SAFELIGHT_SPEECH_MODEL.*404.*SAFELIGHT_MODELS\/nobody\/nothing/,
  );
  await expect(models.ocr.run({})).rejects.toThrow(Missing);
  delete process.env.HF_ENDPOINT;
  rmSync(cache, { recursive: true });
  hub.close();
});

it('asks an OpenAI-compatible server for a summary, says who wrote it, and waits while it is down', async () => {
  const asked = [];
  const server = await localServer(async (call, response) => {
    asked.push({ url: call.url, authorization: call.headers.authorization, ...((await json(call)) as object) });
    response.end(
      JSON.stringify({ model: 'llava:7b', choices: [{ message: { content: 'A boat. It is red. And the' } }] }),
    );
  });
  const summarizer = new Summarizer(
    { summaryUrl: `${server.url}/v1`, summaryKey: 'k', summaryRemoteModel: 'llava' },
    undefined,
  );
  expect(await summarizer.ofPicture({}, async () => Buffer.from('abc'))).toEqual({
    summaryShort: 'A boat.',
    summaryLong: 'A boat. It is red.',
    summaryModel: 'llava:7b',
  });
  expect(asked).toMatchObject([
    {
      url: '/v1/chat/completions',
      authorization: 'Bearer k',
      model: 'llava',
      messages: [{ content: [{ type: 'text' }, { image_url: { url: 'data:image/jpeg;base64,YWJj' } }] }],
    },
  ]);
  server.close();
  await expect(summarizer.ofText('word '.repeat(99))).rejects.toThrow(Unavailable);
});

it('recovers the turn, scale and place of a face from its points', () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(number(-3, 3), number(0.2, 9), number(0, 999), (angle, scale, shift) => {
      const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
      expect(alignment(template.map(([u, v]) => [cos * u - sin * v + shift, sin * u + cos * v]))).toEqual(
        [cos, -sin, shift, sin, cos, 0].map((value) => expect.closeTo(value, 4)),
      );
    }),
  );
});

it('fits a box to a line of text at any slant', () => {
  fc.assert(
    fc.property(fc.double({ min: -1.4, max: 1.4, noNaN: true }), (angle) => {
      const map = Float32Array.from({ length: 10_000 }, (_, at) => {
        const [x, y] = [(at % 100) - 49.5, Math.floor(at / 100) - 49.5];
        return Number(
          Math.abs(x * Math.cos(angle) + y * Math.sin(angle)) < 40 &&
            Math.abs(y * Math.cos(angle) - x * Math.sin(angle)) < 4,
        );
      });
      expect(findRegions(map, 100)).toMatchObject([
        { x: expect.closeTo(50, 0), y: expect.closeTo(50, 0), angle: expect.closeTo(angle, 1) },
      ]);
    }),
    { numRuns: 40 },
  );
});
