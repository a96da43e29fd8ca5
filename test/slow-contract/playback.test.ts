import { openBrowser } from '../support/browser.js';
import { describeWithSamples } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';
import { play, transcoded } from '../support/video.js';

const tenant = await sharedStack().tenant();

describeWithSamples('a sample video', () => {
  let browser;
  beforeAll(async () => (browser = await openBrowser()));
  afterAll(() => browser.close());

  it.each([
    ['video-iphone-rotated-dolby-vision.mov', true],
    ['video-hlg-10bit-colour-chart.mp4', false],
    ['video-flower-5s.webm', false],
    ['video-bottles-no-audio-40s.mp4', false],
  ])('%s plays and seeks in Chromium as MP4, WebM and HLS', async (name, upright) => {
    const [asset, page] = [await tenant.store(`av/${name}`), await browser.newPage()];
    for (const query of ['fmt=mp4&w=720', 'fmt=webm&w=320', 'fmt=m3u8']) {
      const { status, body } = await transcoded(`${asset.url}?${query}`);
      expect([status, body]).toEqual([200, undefined]);
      const played = await play(page, `${asset.url}?${query}`);
      expect([query, played.upright, played.seconds, played.frames > 0]).toEqual([
        query,
        upright,
        expect.closeTo(asset.duration, 0),
        true,
      ]);
    }
  });
});
