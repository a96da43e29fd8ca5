import { openBrowser } from '../support/browser.js';
import { openConsole } from '../support/console.js';
import { eventually, jobSeconds } from '../support/eventually.js';
import { makeMedia } from '../support/media.js';
import { describeWithSamples } from '../support/samples.js';
import { coloured, newBucket } from '../support/sources.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const browser = await openBrowser();
let tenant, user, page;

beforeEach(async () => {
  tenant = await stack.tenant();
  user = await openConsole(browser, tenant);
  page = user.page;
});
afterEach(async () => {
  await page.context().close();
  expect(user.problems).toEqual([]);
});
afterAll(() => browser.close());

it('makes a stream of a video, and plays it from the moment that a link names', async () => {
  const asset = await tenant.store(await makeMedia('-f lavfi -i testsrc=s=160x90:d=4 -pix_fmt yuv420p', 'mp4'));
  await user.visit(`assets/${asset.id}?at=2`);
  await user.press('Make a stream');
  const state = () =>
    page
      .locator('video')
      .evaluate(({ src, videoWidth, currentTime }) => [src.slice(0, 5), videoWidth, Math.round(currentTime)]);
  await eventually(async () => expect(await state()).toEqual(['blob:', 160, 2]));
  await user.inspect('video');
});

it('adds a source, shows its progress and its failures, and browses its folders', async () => {
  const bucket = await newBucket(stack);
  for (const key of ['a.jpg', 'shoes/red.jpg']) await bucket.put(key, await coloured('red'));
  await bucket.put('broken.jpg', Buffer.from('no picture'));
  await user.visit('sources');
  const { url, bucket: name, accessKey, secretKey } = bucket.s3;
  const fields = { Folder: 'catalog', Endpoint: url, Bucket: name, 'Access key': accessKey, 'Secret key': secretKey };
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await user.press('Add source');
  await user.shows('1 file failed');
  await user.shows('3 added, 0 changed, 0 removed');
  await user.inspect('sources');
  await user.follow('3 files');
  await user.expectTiles('a.jpg', 'broken.jpg');
  await user.pictureShows();
  await user.inspect('folders');
  await user.follow('shoes 1');
  await user.expectTiles('red.jpg');
  await user.visit('sources');
  await user.press('Delete catalog');
  await user.press('Delete');
  await user.shows('No sources').finally(bucket.close);
});

it('shows a replaced file at once, and restores the one before', async () => {
  const asset = await tenant.store(await coloured('red'));
  await user.visit(`assets/${asset.id}`);
  await user.pictureShows();
  await tenant.replace(asset, await coloured('blue'));
  await page.locator('main img.loaded[src*="v=2"]').waitFor();
  await user.inspect('versions');
  await user.press('Restore version 1');
  await page.locator('main img.loaded[src*="v=3"]').waitFor();
});

it('goes on playing a video when its stream becomes ready', async () => {
  const asset = await tenant.store(await makeMedia('-f lavfi -i testsrc=s=160x90:d=4 -pix_fmt yuv420p', 'webm'));
  await user.visit(`assets/${asset.id}`);
  await page
    .locator('video[src]')
    .evaluate((video) => Object.assign(video, { muted: true, loop: true, id: 'first' }).play());
  await user.press('Make a stream');
  await page.getByText('An adaptive stream').waitFor({ state: 'detached', timeout: 1000 * jobSeconds() });
  expect(await page.locator('video').evaluate(({ id, paused }) => [id, paused])).toEqual(['first', false]);
});

it('streams a video whose codec the browser lacks', async () => {
  const options = '-f lavfi -i testsrc=s=160x90:d=2 -f lavfi -i sine=d=2 -c:v mpeg4';
  await user.visit(`assets/${(await tenant.store(await makeMedia(options, 'mp4'))).id}`);
  const state = () => page.locator('video').evaluate(({ src, videoWidth }) => [src.slice(0, 5), videoWidth]);
  await eventually(async () => expect(await state()).toEqual(['blob:', 160]));
  await page.locator('video').evaluate((video) => Object.assign(video, { muted: true }).play());
  await eventually(async () =>
    expect(await page.locator('video').evaluate((video) => video.webkitAudioDecodedByteCount)).toBeGreaterThan(0),
  );
});

it('plays a recording whose codec the browser lacks', async () => {
  await user.visit(`assets/${(await tenant.store(await makeMedia('-f lavfi -i sine=d=2', 'aiff'))).id}`);
  await eventually(async () =>
    expect(await page.locator('video').evaluate(({ duration }) => duration)).toBeCloseTo(2, 0),
  );
});

describeWithSamples('with real people', () => {
  it('names a face, and merges, parts and unnames people', async () => {
    const asset = await tenant.store('faces/person-c-and-d-upright.jpg', { config: { auto_tag: true } });
    await user.visit(`assets/${asset.id}`);
    await page.getByLabel('Name of face 2').fill('Zoë');
    await page.keyboard.press('Enter');
    await user.shows('Named.');
    await user.pictureShows();
    await user.inspect('asset');
    await user.follow('Library');
    await user.follow('Zoë 1');
    await user.expectTiles(asset.originalName);

    await user.follow('People');
    await page.getByLabel(/^No name/).check();
    await page.getByLabel(/^Zoë \d/).check();
    await user.pictureShows();
    await user.inspect('people');
    await user.press('Merge people');
    await user.press('Merge');
    await page.getByLabel(/^No name/).waitFor({ state: 'detached' });
    await user.follow('Zoë');
    await page.getByRole('button', { name: 'Not this person' }).last().click();
    await user.shows('a person of its own');
    await user.inspect('person');
    await user.follow('Face 1');
    await user.press('Clear from every picture');
    await user.press('Clear');
    await user.shows('is cleared from every picture');
    expect((await tenant.get('/v1/people')).body.people).toMatchObject([{ name: null }, { name: null }]);
  });

  it('seeks by the transcript', async () => {
    const asset = await tenant.store('av/speech-english-7s.wav', { config: { auto_summarize: true } });
    const line = asset.ai.transcript.at(-1);
    await user.visit(`assets/${asset.id}?at=6.5`);
    await eventually(async () =>
      expect(await page.locator('video').evaluate((video) => !video.seeking && video.currentTime)).toBe(6.5),
    );
    await page
      .locator('video')
      .evaluate((video) => video.addEventListener('seeking', () => (video.dataset.to = video.currentTime)));
    await page.getByRole('button', { name: line.text }).click();
    expect(Number(await page.locator('video[data-to]').getAttribute('data-to'))).toBeCloseTo(line.start, 0);
    await user.inspect('recording');
  });
});
