import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ExifTool } from 'exiftool-vendored';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withFolder } from '#platform';
import { eicar } from '../support/clamd.js';
import { refusal } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { decode, jpeg, lighthouse, solid, unique } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

const read = async ({ id }) => (await tenant.get(`/v1/assets/${id}`)).body;
const coloured = async (colour) => unique(await solid(1600, 1200, colour).jpeg().toBuffer());

describe('a patch', () => {
  it('sets the name, the date and the position, which a new analysis keeps', async () => {
    const exif = { IFD2: { DateTimeOriginal: '2020:01:01 10:00:00' } };
    const asset = await tenant.store(await solid(64, 48).withExif(exif).jpeg().toBuffer());
    const patch = {
      originalName: 'paris.jpg',
      captureDate: '1999-12-31T23:00:00-01:00',
      location: { lat: 48.8584, lon: 2.2945 },
    };
    await tenant.patch(`/v1/assets/${asset.id}`, patch);
    const expected = {
      ...patch,
      captureDate: '2000-01-01T00:00:00.000Z',
      locationString: expect.stringMatching(/^Paris.*France$/),
    };
    expect(await read(asset)).toMatchObject(expected);
    await tenant.post(`/v1/assets/${asset.id}/analyze`, { stages: ['exif'] });
    expect(await tenant.settled(asset.id)).toMatchObject(expected);
    await tenant.patch(`/v1/assets/${asset.id}`, { location: null });
    expect(await read(asset)).toMatchObject({
      location: null,
      locationString: null,
      captureDate: expected.captureDate,
    });
    expect(await tenant.patch(`/v1/assets/${asset.id}`, { captureDate: '03/04/2020' })).toMatchObject(
      refusal(400, /^captureDate: must be an ISO/),
    );
  });
});

it('tells of each change, and records who made it', async () => {
  const heard = [];
  const receiver = await localServer(async (call, response) => response.end(String(heard.push(await json(call)))));
  const { body: hook } = await tenant.post('/v1/webhooks', { url: receiver.url, events: ['*', 'asset.exploded'] });
  expect(hook.warnings).toEqual([expect.stringContaining('asset.exploded')]);
  const ann = await tenant.user('ann');
  const { id } = await ann.store(await lighthouse(), { config: { content_moderation: true } });
  await tenant.post(`/v1/assets/${id}/moderation`, { action: 'approve' });
  await ann.patch(`/v1/assets/${id}`, { title: 'a' });
  await ann.delete(`/v1/assets/${id}`);
  await ann.post(`/v1/assets/${id}/restore`);
  await tenant.post('/v1/assets/bulk-delete', { ids: [id], force: true });

  const actions = ['approved', 'updated', 'trashed', 'restored', 'deleted'].map((action) => `asset.${action}`);
  await eventually(() =>
    expect(heard.filter(({ data }) => data.assetId === id).map(({ event }) => event)).toEqual(
      expect.arrayContaining(actions),
    ),
  ).finally(receiver.close);
  const { entries } = (await tenant.get('/v1/audit')).body;
  expect(entries.map(({ action, userId }) => `${action} ${userId}`).reverse()).toEqual([
    'webhook.created system',
    'asset.created ann',
    ...actions.map((action) => `${action} ${/approved|deleted/.test(action) ? 'system' : 'ann'}`),
  ]);
  expect(entries[0]).toMatchObject({ assetId: id, keyId: tenant.connection.keyId, at: expect.any(String) });
  expect((await tenant.get(`/v1/audit?before=${entries[1].id}&limit=1`)).body.entries).toEqual([entries[2]]);
});

describe('a new file', () => {
  it('takes the place of the old under the same id, and is analysed anew', async () => {
    const words = Buffer.from('The harbour bridge is closed to all traffic for three weeks.');
    const asset = await tenant.upload(words, { name: 'thing', tags: 'kept', metadata: { kept: 1 } });
    const bytes = await lighthouse();
    expect(await tenant.replace(asset, bytes)).toMatchObject({
      status: 200,
      body: { id: asset.id, url: asset.url, mimeType: 'image/png' },
    });
    const replaced = await tenant.settled(asset.id);
    expect(replaced).toMatchObject({
      status: 'completed',
      originalName: 'thing',
      tags: ['kept'],
      metadata: { kept: 1 },
      size: bytes.length,
    });
    expect(replaced.ai.text).toBeUndefined();
    expect((await tenant.get(`/v1/assets/${asset.id}/download`)).bytes).toEqual(bytes);
    await stack.idle(tenant);
    expect([
      await tenant.find('a lighthouse', { mode: 'ai' }),
      await tenant.find('harbour'),
      await tenant.find('closed bridge traffic', { mode: 'ai' }),
    ]).toEqual([['thing'], [], []]);
  });

  it('shows in renders all at once: never an error, and never the old after the new', async () => {
    const asset = await tenant.store(await coloured('red'));
    const signed = { authorization: `Bearer ${tenant.connection.apiKey}` };
    const seen = [];
    let isOver = false;
    const watch = async (widthAt, headers) => {
      for (let turn = 0; !isOver; turn++) {
        const { status, bytes } = await tenant.render(asset, { w: widthAt(turn), fmt: 'webp' }, headers);
        seen.push({ status, bytes });
        await sleep(2);
      }
    };
    const watchers = [
      watch(() => 20),
      watch(() => 21),
      watch((turn) => 900 + (turn % 600), signed),
      watch((turn) => 30 + (turn % 600), signed),
    ];
    await eventually(() => expect(seen.length).toBeGreaterThan(20));
    expect((await tenant.replace(asset, await coloured('blue'))).status).toBe(200);
    const count = seen.length;
    await eventually(() => expect(seen.length).toBeGreaterThan(count + 60));
    isOver = true;
    await Promise.all(watchers);

    expect(seen.filter(({ status }) => status !== 200)).toEqual([]);
    const colours = [];
    for (const { bytes } of seen) colours.push((await decode(bytes)).colourAt(0.5, 0.5)[0]);
    // Answers that were already on their way may be read in either order.
    expect(colours.join('')).toMatch(/^r+(b[rb]{0,3})b+$/);
  });

  it('changes the renders that it is the watermark of', async () => {
    const [picture, mark] = [await tenant.store(await coloured('white')), await tenant.store(await coloured('red'))];
    const colour = async () =>
      (await tenant.picture(picture, { w: 100, wm: mark.id, wm_pos: 'center', wm_opacity: 1 })).colourAt(0.5, 0.5);
    expect(await colour()).toBe('red');
    await tenant.replace(mark, await coloured('blue'));
    await eventually(async () => expect(await colour()).toBe('blue'));
  });

  it('leaves the old in place if it fails its scan or moderation, or is damaged', async () => {
    const asset = await tenant.store(await coloured('red'), { config: { content_moderation: true } });
    const before = await stack.storedKeys(tenant);
    expect(await tenant.replace(asset, eicar)).toMatchObject(refusal(422, /not replaced.*Malware/));
    expect(await tenant.replace(asset, await lighthouse())).toMatchObject(refusal(422, /Moderation/));
    expect(await tenant.replace(asset, Buffer.alloc(99), 'a.jpg')).toMatchObject(refusal(422, /damaged/));
    expect([await read(asset), await stack.storedKeys(tenant)]).toEqual([asset, before]);
    expect((await tenant.replace(asset, await coloured('blue'))).body.ai.moderation).toMatchObject({ flagged: false });
  });
});

describe('a render', () => {
  it('keeps the creator and the rights when asked, and nothing else', async () => {
    const exif = {
      IFD0: { Artist: 'Ann <Berg> & Co', Copyright: 'All rights reserved', Model: 'X100' },
      IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' },
    };
    const asset = await tenant.store(await solid(64, 48).withExif(exif).jpeg().toBuffer());
    const tool = new ExifTool();
    const tagsOf = (parameters) =>
      withFolder(async (folder) => {
        writeFileSync(join(folder, 'render'), (await tenant.render(asset, { w: 30, ...parameters })).bytes);
        const { Artist, Creator, Copyright, Rights, Model, GPSLatitude } = await tool.read(join(folder, 'render'));
        return [Artist, [Creator].flat()[0], Copyright, Rights, Model, GPSLatitude].filter(Boolean);
      });
    try {
      for (const fmt of ['jpeg', 'webp', 'avif', 'png'])
        expect(await tagsOf({ fmt, keep: 'copyright' })).toEqual([
          exif.IFD0.Artist,
          exif.IFD0.Artist,
          exif.IFD0.Copyright,
          exif.IFD0.Copyright,
        ]);
      expect(await tagsOf({})).toEqual([]);
    } finally {
      await tool.end();
    }
  });

  it('takes q=auto', async () => {
    const asset = await tenant.store(await lighthouse());
    const [auto, eighty] = await Promise.all(
      ['auto', 80].map((q) => tenant.picture(asset, { w: 200, fmt: 'jpeg', q })),
    );
    expect(auto.bytes).toEqual(eighty.bytes);
  });
});

it('meters storage by the day and bandwidth by the byte, for each end user', async () => {
  const bytes = Buffer.concat([await jpeg(), Buffer.alloc(1e6)]);
  const asset = await (await tenant.user('ann')).store(bytes);
  await tenant.get(`/v1/assets/${asset.id}/download`);
  let rendered = 0;
  for (let turn = 0; turn < 3; turn++) rendered += (await tenant.render(asset, { w: 40 })).bytes.length;
  await stack.runScheduled('storage.meter');
  const days = new Date(Date.UTC(new Date().getUTCFullYear(), new Date().getUTCMonth() + 1, 0)).getUTCDate();
  await eventually(async () => {
    const { usage } = (await tenant.get('/v1/usage?groupBy=userId')).body;
    const bytesOf = (wanted) =>
      usage.find(({ type, userId }) => type === wanted && userId === 'ann').totalQuantity * 1024 ** 3;
    expect(bytesOf('storage_month') * days).toBeCloseTo(bytes.length, 0);
    // A download's headers count too.
    expect(bytesOf('bandwidth') - bytes.length - rendered - 500).toBeCloseTo(0, -3);
  });
});
