import { soundOf } from '#av';
import { InferenceModels, transcribe } from '#inference';
import { settingsSchema } from '#platform';
import { makeMedia, useMediaPrograms } from '../support/media.js';
import { closeTo } from '../support/pictures.js';
import { describeWithSamples, moreCaseFile } from '../support/samples.js';
import { withFile } from '../support/video.js';

useMediaPrograms();
const models = new InferenceModels(settingsSchema.partial().parse({ cache: process.env.SAFELIGHT_CACHE }));
afterAll(() => models.onApplicationShutdown());

const cuesOf = (bytes: Buffer) =>
  withFile(bytes, async (path) => (await transcribe(soundOf(path, { index: 0 }, { seconds: 300 }), models)).segments);
const startsOf = (cues) => cues.map(({ start }) => start);

it('gives each saying of one sentence its own cue, across long pauses and the end of a window', async () => {
  const delays = [9, 28.5, 33, 37.5];
  const voices = delays.map((seconds, at) => `[0]adelay=${1000 * seconds}:all=1[v${at}]`);
  const mix = `${voices.join(';')};${delays.map((_, at) => `[v${at}]`).join('')}amix=4:normalize=0`;
  const cues = await cuesOf(await makeMedia(`-i data/sample.ogg -filter_complex ${mix}`, 'wav'));
  expect([startsOf(cues), cues.map(({ text }) => /train.*platform/i.test(text))]).toEqual([
    closeTo(delays, 0.5),
    delays.map(() => true),
  ]);
});

it('hears a recording whose channels are quiet and nearly cancel', async () =>
  expect(
    await cuesOf(await makeMedia('-i data/sample.ogg -af pan=stereo|c0=-0.02*c0|c1=0.0199*c0', 'wav')),
  ).toMatchObject([{ text: expect.stringMatching(/train.*platform/i) }]));

describeWithSamples('a recording', () => {
  it('has its first cue after a quiet opening', async () =>
    expect(startsOf(await cuesOf(moreCaseFile('speech-after-pause.ogg')))).toEqual(closeTo([12, 17, 23], 0.4)));

  it('has a sentence as often as it is said', async () =>
    expect((await cuesOf(moreCaseFile('speech-repeats.ogg'))).map(({ text }) => /closing doors/.test(text))).toEqual([
      true,
      true,
      true,
      true,
      false,
    ]));
});
