import { spokenSample, wordAccuracy } from '../support/accuracy.js';
import { refusal } from '../support/client.js';
import { makeMedia, runMedia } from '../support/media.js';
import { describeWithSamples, samplesFolder } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));
const heard = { config: { auto_summarize: true } };

describe('a video', () => {
  it('gives its poster, the frame at any time, and itself with no parameters', async () => {
    const bytes = await makeMedia(
      '-f lavfi -i color=red:s=64x48:d=2 -f lavfi -i color=blue:s=64x48:d=2 -filter_complex concat',
      'mp4',
    );
    const asset = await tenant.upload(bytes, { name: 'clip' });
    expect(asset).toMatchObject({
      mimeType: 'video/mp4',
      width: 64,
      height: 48,
      duration: 4,
      colors: [expect.stringMatching(/^#f.0.0.$/)],
      stages: { index: { status: 'done' } },
    });
    const colour = async (query) => (await tenant.picture(asset, query)).colourAt(0.5, 0.5);
    expect([
      await colour('w=600&fmt=webp'),
      await colour('time=0'),
      await colour('time=2.1'),
      await colour('time=4'),
    ]).toEqual(['red', 'red', 'blue', 'blue']);
    expect(await tenant.render(asset, 'time=5')).toMatchObject(refusal(400, /^time must be between 0 and 4/));
    expect((await tenant.render(asset)).bytes.equals(bytes)).toBe(true);
  });

  it('that a browser recorded has a duration', async () => {
    const bytes = runMedia('ffmpeg', '-f lavfi -i testsrc=s=64x48:d=3 -c:v libvpx -f webm -'.split(' '));
    expect((await tenant.store(bytes)).duration).toBeCloseTo(3, 0);
  });

  it('that is damaged fails with the reason, and not the address of the store', async () => {
    const { status, stages } = await tenant.store(
      (await makeMedia('-f lavfi -i testsrc=d=1', 'mp4')).subarray(0, 2000),
      { name: 'a.mp4' },
    );
    expect([status, stages.probe.reason]).toEqual(['failed', expect.stringMatching(/^The file is damaged[^/]*$/)]);
  });

  it('that is really a list of other files is never played', async () => {
    const list = Buffer.from("ffconcat version 1.0\nfile 'original'\n#" + '\0\0\x01\x02'.repeat(20));
    expect(await tenant.store(list, { name: 'a.mp4', type: 'video/mp4' })).toMatchObject({
      status: 'failed',
      duration: null,
    });
  });
});

it.each([
  ['silence', 'anullsrc=d=40'],
  [
    'music',
    'aevalsrc=0.3*exp(-4*mod(t\\,0.4))*sin(2*PI*t*220*2^(mod(floor(t/0.4)*5\\,12)/12))+0.1*sin(2*PI*110*t):d=12',
  ],
])('gives %s an empty transcript', async (_, source) => {
  const asset = await tenant.store(await makeMedia(`-f lavfi -i ${source}`, 'm4a'), heard);
  expect([asset.mimeType.slice(0, 6), asset.ai, asset.stages.transcribe.status]).toEqual([
    'audio/',
    { transcript: [] },
    'done',
  ]);
});

describeWithSamples('a sample recording', () => {
  it('is transcribed at the right times, across the edge of a window, and charged by the minute', async () => {
    const asset = await tenant.store(
      await makeMedia(`-i ${samplesFolder}/av/speech-english-7s.wav -af adelay=57000,apad=pad_dur=5`, 'flac'),
      heard,
    );
    const { transcript, language, summaryShort } = asset.ai;
    expect(wordAccuracy(spokenSample, transcript.map(({ text }) => text).join(' '))).toBeGreaterThan(0.85);
    expect([transcript[0].start, transcript.at(-1).end, language, summaryShort]).toEqual([
      expect.closeTo(57, -0.7),
      expect.closeTo(64, -0.7),
      'en',
      expect.any(String),
    ]);
    expect(await stack.charges(tenant)).toMatchObject({ transcription: 1 });
  });

  it('that is rotated and in HDR is upright, and no longer grey', async () => {
    const phone = await tenant.store('av/video-iphone-rotated-dolby-vision.mov');
    expect([phone.width, phone.height, (await tenant.picture(phone, 'w=72')).size]).toEqual([720, 1280, '72x128']);
    const path = 'av/video-hlg-10bit-colour-chart.mp4';
    const saturation = ({ data }) =>
      Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 3)]).reduce(
        (sum, rgb) => sum + (Math.max(...rgb) - Math.min(...rgb)) / (1 + Math.max(...rgb)),
        0,
      );
    const unmapped = await tenant.store(
      await makeMedia(
        `-i ${samplesFolder}/${path} -frames:v 1 -vf setparams=color_trc=bt709:color_primaries=bt709,format=rgb24`,
        'png',
      ),
    );
    expect(saturation(await tenant.picture(await tenant.store(path), 'w=96'))).toBeGreaterThan(
      1.15 * saturation(await tenant.picture(unmapped, 'w=96')),
    );
  });

  it('is labelled and found by its frames', async () => {
    const asset = await tenant.upload('av/video-bottles-no-audio-40s.mp4', { config: { auto_tag: true } });
    expect(asset.ai.labels.map(({ name }) => name)).toContain('water bottle');
    expect(await tenant.find('plastic bottles', { mode: 'ai' })).toHaveLength(1);
  });
});
