import { sql } from '#platform';
import { openBrowser, openFirefox } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import { makeMedia } from '../support/media.js';
import { describeWithSamples } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';
import { play, transcoded } from '../support/video.js';

const stack = sharedStack();

const videoOf = (seconds, codec) => {
  const sources = `-f lavfi -i testsrc2=s=160x90:r=24000/1001:d=${seconds} -f lavfi -i sine=d=${seconds}`;
  return makeMedia(`${sources} -c:v ${codec} -preset ultrafast`, 'mp4');
};
const videos = {
  libx265: await videoOf(90, 'libx265'),
  libx264: await videoOf(90, 'libx264'),
  long: await videoOf(600, 'libx264'),
};

// Each upload is fresh, as it is the first of its tenant.
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

describe.each([
  ['Chromium', openBrowser],
  ['Firefox', openFirefox],
])('%s', (_, open) => {
  let browser;
  beforeAll(async () => (browser = await open()));
  afterAll(() => browser.close());

  /** Nothing is waited for but the answer to the upload. */
  async function freshUrl(file) {
    // Ten minutes are more than the test stack's clamd takes.
    return (await tenant.send(file, { config: { vectorize: false, antivirus_scan: false } })).body.url;
  }

  it.each(['libx265', 'libx264'])('plays and seeks the stream of a fresh upload from %s', async (codec) => {
    const { seconds, frames } = await play(await browser.newPage(), `${await freshUrl(videos[codec])}?fmt=m3u8`);
    expect([seconds, frames > 24]).toEqual([expect.closeTo(90, 0), true]);
  });

  it.each(['mp4', 'webm'])('plays fmt=%s of a fresh upload while it is being made', async (format) => {
    const url = await freshUrl(videos.long);
    const page = await browser.newPage();
    await page.setContent(`<video muted src="${url}?fmt=${format}&w=960"></video>`, { waitUntil: 'domcontentloaded' });
    await page.evaluate('void document.querySelector("video").play()');
    const time = () => page.evaluate('document.querySelector("video").currentTime');
    await eventually(async () => expect(await time()).toBeGreaterThan(1));
    const waiting = await stack.query(
      sql`SELECT FROM derived_file WHERE tenant_id = ${tenant.connection.orgId} AND status = 'waiting'`,
    );
    expect([waiting.length, await page.evaluate('document.querySelector("video").duration')]).toEqual([
      1,
      expect.closeTo(600, 0),
    ]);
    await page.close();
    await tenant.delete(`/v1/assets/${url.split('/').at(-1)}?force=true`);
    await stack.idle(tenant);
  });
});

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
