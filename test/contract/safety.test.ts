import { zipSync } from 'fflate';
import { eicar } from '../support/clamd.js';
import { refusal, request } from '../support/client.js';
import { openStream } from '../support/event-stream.js';
import { eventually } from '../support/eventually.js';
import { makeMedia } from '../support/media.js';
import { decode, jpeg, lighthouse } from '../support/pictures.js';
import { describeWithSamples } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));
const moderated = { config: { content_moderation: true } };
const decide = ({ id }, action) => tenant.post(`/v1/assets/${id}/moderation`, { action });

async function expectNoBytes({ id, url }) {
  const other = await tenant.store(await jpeg());
  const answers = await Promise.all([
    ...['download', 'download?variant=pdf', 'render', 'stream/playlist.m3u8'].map((route) =>
      tenant.get(`/v1/assets/${id}/${route}`),
    ),
    ...['analyze', 'summarize', 'adaptive-stream'].map((route) => tenant.post(`/v1/assets/${id}/${route}`)),
    tenant.get(`/v1/seo/${id}/a`),
    tenant.get(`/v1/fetch?url=${url}`),
    tenant.post('/v1/sign', { asset_id: id }),
    tenant.render({ id }),
    tenant.render(other, { wm: id }),
    request(await tenant.signed({ id }, { w: 10 })),
  ]);
  expect(answers.map(({ status }) => status)).toEqual(Array(answers.length).fill(403));
  expect((await tenant.post('/v1/search', { assetIds: [id] })).body.results).toEqual([]);
}

it.each([
  ['infected', async () => eicar],
  ['pending_moderation', lighthouse],
])('a duplicate gets the checks that the first upload left out, and is told that it is %s', async (status, make) => {
  const bytes = await make();
  const first = await tenant.store(bytes, { config: { antivirus_scan: false } });
  const stream = await openStream(tenant);
  expect([first.status, (await tenant.send(bytes, moderated)).status]).toEqual(['completed', 200]);
  // One event is for the checks, and one for the repeated upload.
  await eventually(() => expect(stream.events.map(({ data }) => data.status)).toEqual([status, status])).finally(
    stream.close,
  );
  await expectNoBytes(first);
});

describe('malware', () => {
  it.each([
    ['by itself', eicar],
    ['in an archive', Buffer.from(zipSync({ 'a.txt': eicar }))],
  ])('%s is quarantined', async (_, bytes) => {
    const asset = await tenant.store(bytes, { name: 'a.txt' });
    expect(asset).toMatchObject({
      status: 'infected',
      ai: {},
      stages: { scan: { status: 'failed', reason: expect.stringContaining('Eicar') }, text: { status: 'skipped' } },
    });
    await expectNoBytes(asset);
    await tenant.delete(`/v1/assets/${asset.id}`);
    expect((await tenant.post(`/v1/assets/${asset.id}/restore`)).body.status).toBe('infected');
  });

  it("that one owner's scan finds is blocked in every asset of that file", async () => {
    const first = await tenant.store(eicar, { config: { antivirus_scan: false } });
    const { body } = await tenant.with({ 'x-external-user-id': 'second' }).send(eicar);
    expect([first.status, (await tenant.settled(body.id)).status, (await tenant.settled(first.id)).status]).toEqual([
      'completed',
      'infected',
      'infected',
    ]);
  });

  it.each([
    [
      'nested too deeply',
      () =>
        Array(30)
          .fill(0)
          .reduce((inner) => zipSync({ 'inner.zip': inner }), eicar),
    ],
    ['with an entry that is too large', () => zipSync({ 'a.bin': Buffer.alloc(35 * 1024 ** 2, 1) })],
  ])('cannot hide in a small archive %s', async (_, make) => {
    const asset = await tenant.store(Buffer.from(make()));
    expect(asset).toMatchObject({
      status: 'failed',
      stages: { scan: { reason: expect.stringContaining('could not all be scanned') } },
    });
    expect([(await tenant.render(asset)).status, (await tenant.get(`/v1/assets/${asset.id}/download`)).status]).toEqual(
      [403, 403],
    );
  });

  it('is not ruled out in a file too large to scan', async () => {
    expect((await tenant.store(Buffer.alloc(35 * 1024 ** 2, 1))).stages.scan).toEqual({
      status: 'skipped',
      reason: expect.stringContaining('too large to scan'),
    });
  });
});

describe('the public URL of a picture', () => {
  const place = Buffer.from('taken at 48.8584 north, 2.2945 east');

  it('gives nothing of one that cannot be decoded, which its owner can still download', async () => {
    const asset = await tenant.store(Buffer.concat([Buffer.from('8BPS\0\x01', 'latin1'), Buffer.alloc(20), place]), {
      name: 'a.psd',
    });
    expect([asset.status, await tenant.render(asset)]).toMatchObject(['completed', refusal(400, /cannot be decoded/)]);
    expect((await tenant.get(`/v1/assets/${asset.id}/download`)).bytes.includes(place)).toBe(true);
  });

  it('leaves out what follows its end', async () => {
    const { bytes } = await tenant.render(await tenant.store(Buffer.concat([await jpeg(), place])));
    expect([(await decode(bytes)).width, bytes.includes(place)]).toEqual([64, false]);
  });
});

describe('moderation', () => {
  it('runs only when asked for, and holds a flagged picture until it is approved', async () => {
    expect((await tenant.store(await lighthouse())).status).toBe('completed');
    const asset = await tenant.upload(await lighthouse(), moderated);
    expect(asset).toMatchObject({ status: 'pending_moderation', ai: { moderation: { flagged: true } } });
    expect(asset.ai.moderation.categories[0].name).toBe('lighthouses');
    await expectNoBytes(asset);
    const { assets, total } = (await tenant.get('/v1/assets/moderation/pending')).body;
    expect([total, (await decode((await request(assets[0].previewUrl)).bytes)).width]).toEqual([1, 800]);

    expect((await decide(asset, 'approve')).body.asset.status).toBe('completed');
    await stack.idle(tenant);
    expect([(await tenant.render(asset, 'w=9')).status, await tenant.find('a lighthouse', { mode: 'ai' })]).toEqual([
      200,
      ['file'],
    ]);
    expect(await decide(asset, 'reject')).toMatchObject({
      status: 400,
      body: { error: expect.stringContaining('not pending') },
    });
    await tenant.post(`/v1/assets/${asset.id}/analyze`, { config: { auto_tag: false, auto_summarize: false } });
    expect((await tenant.settled(asset.id)).status).toBe('completed');
  });

  it("keeps rejected bytes down in another owner's asset, and as a replacement", async () => {
    const bytes = await lighthouse();
    const live = await tenant.with({ 'x-external-user-id': 'bob' }).store(bytes);
    const { body } = await tenant.send(bytes, moderated);
    await decide(await tenant.settled(body.id), 'reject');
    await eventually(async () => expect((await tenant.render(live)).status).toBe(403));
    expect(await tenant.replace(await tenant.store(await jpeg()), bytes)).toMatchObject(refusal(422, /rejected/));
  });

  it('holds a video for one frame late in it, and a rejection is for good', async () => {
    const options =
      '-f lavfi -i color=gray:s=480x320:d=10 -loop 1 -t 5 -i docs/examples/1.webp -filter_complex [1]scale=480:320,setsar=1[b];[0][b]concat -pix_fmt yuv420p';
    const asset = await tenant.store(await makeMedia(options, 'mp4'), moderated);
    expect((await decide(asset, 'reject')).body.asset.status).toBe('rejected');
    await stack.idle(tenant);
    await expectNoBytes(asset);
    expect((await decide(asset, 'approve')).status).toBe(400);
  });
});

describeWithSamples('moderation of a sample', () => {
  it.each(['photos/dog-and-woman.jpg', 'faces/person-a-3-group-of-four.jpg', 'photos/food-pizza.jpg'])(
    'lets %s pass',
    async (path) => {
      expect(await tenant.store(path, moderated)).toMatchObject({
        status: 'completed',
        ai: { moderation: { flagged: false } },
      });
    },
  );
});
