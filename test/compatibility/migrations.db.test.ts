// Rows as 0.1 wrote them, and what the migrations make of them. In test/system/upgrade.test.ts the releases write their own.
import { randomUUID } from 'node:crypto';
import { Assets, AssetTotals } from '#assets';
import { usageBetween } from '#billing';
import { insertion, raw, sql } from '#platform';
import { Search, searchBodySchema } from '#search';
import { openDatabase } from '../support/database.js';
import { migrateTo } from '../support/postgres.js';

const { settings, database, service } = await openDatabase({ empty: true });
const tenant = randomUUID();
const fileId = randomUUID();
const ids: Record<string, string> = {};

const insert = (table, row) => database.rows(sql`INSERT INTO ${table} ${insertion({ tenantId: tenant, ...row })}`);
function addAsset(name, columns) {
  ids[name] = randomUUID();
  const row = { id: ids[name], fileId, userId: 'ann', originalName: name, mimeType: 'image/jpeg', config: {} };
  return insert(sql`asset`, { ...row, status: 'completed', deliverable: true, stages: { fetch: skipped }, ...columns });
}
const addJob = (queue, name, payload, more = {}) =>
  insert(sql`job`, { queue, name, payload, units: 1, turn: 1, ...more });
const addFace = (name, more) =>
  insert(sql`face`, {
    assetId: ids[name],
    box: {},
    score: 1,
    yaw: 0,
    roll: 0,
    confirmed: true,
    model: 'm',
    vector: Buffer.of(1),
    ...more,
  });

const [done, pending, skipped] = ['done', 'pending', 'skipped'].map((status) => ({ status }));
const [deletedId, faceId] = [randomUUID(), randomUUID()];
const eventBodies = [
  { id: randomUUID(), metadata: { userId: 'decoy' }, userId: 'ann', text: 'cut \ud83d and \0 and \\u0000' },
  { faceId, name: 'Cy' },
].map((data) => JSON.stringify({ data }));

beforeAll(async () => {
  await migrateTo(settings.databaseUrl, '0.1');
  await database.rows(
    sql`INSERT INTO tenant (id, kind, name, signing_key) VALUES (${tenant}, 'organization', 'a', 'k')`,
  );
  await insert(sql`stored_file`, { id: fileId });
  await addAsset('report', {
    pageCount: 3,
    pages: ['The harbour was dredged in May', '', 'p. 3'],
    ai: { summaryLong: 'Works at the quay', summaryModel: 'a/model' },
    stages: { text: done, summarize: done, ocr: { ...skipped, reason: 'SAFELIGHT_OCR_MODEL is none' } },
  });
  await addAsset('photo', {
    picture: { format: 'jpeg' },
    width: 40,
    height: 30,
    colors: ['#ff0000', '#00ff00'],
    pages: [''],
  });
  await addAsset('large', { picture: { format: 'png' }, width: 9000, height: 9000, stages: { probe: done } });
  await addAsset('film', {
    media: { duration: 4 },
    transcript: JSON.stringify([{ start: 0, end: 1, text: 'Ahoy' }]),
    stages: { probe: done, exif: skipped, poster: done },
  });
  await addAsset('new', { status: 'queued', deliverable: false, stages: {} });
  await addAsset('busy', { status: 'active', stages: { fetch: skipped, embed: pending, labels: pending } });
  await addJob('ingest', 'ingest.begin', { assetId: ids.new });
  for (const name of ['embed', 'labels']) await addJob('embedding', `stage.${name}`, { assetId: ids.busy, fileId });
  await addJob('embedding', 'stage.embed', { assetId: ids.report, fileId }, { failedAt: new Date() });
  await addJob('ingest', 'stage.probe', { assetId: deletedId, fileId });
  await addJob('face', 'face.propagate', { faceId });
  await addFace('photo', { faceId });
  await addFace('photo');
  await addFace('busy');
  await insert(sql`usage_entry`, {
    userId: 'ann',
    type: 'render',
    quantity: 1,
    microDollars: 7,
    createdAt: '2020-01-02',
  });

  const [{ id: webhookId }] = await database.rows(sql`
    INSERT INTO webhook (tenant_id, user_id, url, events, config, secret) VALUES (${tenant}, 'system', '', '{}', '{}', '') RETURNING id`);
  for (const body of [...eventBodies, JSON.stringify({ data: { assetId: ids.report, status: 'failed' } })]) {
    await insert(sql`event`, { userId: 'ben', type: 'a', body });
    await database.rows(
      sql`INSERT INTO webhook_delivery (webhook_id, event, body) VALUES (${webhookId}, 'a', ${body})`,
    );
  }

  // So much usage makes the database a large one, in which the migrations of 0.2 leave the totals for later.
  await database.rows(sql`
    INSERT INTO usage_entry (tenant_id, user_id, type, quantity, micro_dollars) SELECT ${tenant}, '', 'render', 0, 0 FROM generate_series(1, 200000)`);
  await migrateTo(settings.databaseUrl, '0.2');
  await database.rows(sql`UPDATE face SET private_to = 'ann'`);
  await addAsset('current', {
    picture: { format: 'jpeg', interlaced: false },
    colors: ['#ff0000'],
    colorShares: [1],
    stages: {},
  });
  await addAsset('clip', { media: { duration: 1, container: 'mov', video: {} }, stages: {} });
  await database.rows(sql`
    INSERT INTO asset_stage (asset_id, stage, status, reason, run) VALUES
      (${ids.clip}, 'ocr', 'skipped', 'The model cannot be had: it includes credentials: https://me:s3cret@mirror.test/a/b. To run', 1),
      (${ids.clip}, 'faces', 'skipped', 'the file is not a picture', 1),
      (${ids.clip}, 'moderate', 'skipped', 'the file is not a picture or a video', 1)`);
  await insert(sql`staged_upload`, { key: 'tus-uploads/registered', name: 'a', size: 1, received: 1 });
  await insert(sql`staged_upload`, { key: 'tus-uploads/unfinished', name: 'a', size: 1 });
  await migrateTo(settings.databaseUrl);
});

const read = (name) => service(Assets).findWhole(tenant, ids[name]);
const stagesOf = async (name) =>
  Object.fromEntries(
    (await database.rows(sql`SELECT * FROM asset_stage WHERE asset_id = ${ids[name]}`)).map((row) => [row.stage, row]),
  );
const jobsFor = (id) =>
  database.rows(
    sql`SELECT queue, name, payload, failed_at IS NOT NULL AS failed FROM job WHERE payload ->> 'assetId' = ${id} ORDER BY id`,
  );
const ingestJob = (assetId) => ({
  queue: 'ingest',
  name: 'ingest.ingest',
  payload: { assetId, fileId },
  failed: false,
});
const find = async (body) =>
  (await service(Search).find({ tenant }, searchBodySchema.parse(body), { page: 1, limit: 9 })).results.map(
    (hit) => hit.originalName,
  );

it('keeps stages, with what is known of their models', async () =>
  expect(await stagesOf('report')).toMatchObject({
    text: { status: 'done', version: 1, payer: 'ann' },
    summarize: { model: 'a/model' },
    ocr: { status: 'skipped', reason: 'SAFELIGHT_OCR_MODEL is none', version: 0 },
  }));

it('keeps text, which is found until it is replaced, and lists the pages that are scans', async () => {
  expect(await read('report')).toMatchObject({
    pages: [expect.stringContaining('harbour'), '', 'p. 3'],
    scannedPages: [2, 3],
  });
  expect(await read('photo')).toMatchObject({ pages: [''], scannedPages: null });
  expect([await find({ query: 'dredged quay' }), await find({ query: 'ahoy' })]).toEqual([['report'], ['film']]);
  await database.transaction((tx) => service(Assets).update(tx, tenant, ids.report, { pages: ['Other words'] }));
  expect(await find({ query: 'dredged' })).toEqual([]);
});

it("turns an asset's jobs into one, with every stage that it has yet to run", async () => {
  for (const id of [ids.new, ids.busy, deletedId]) expect(await jobsFor(id)).toEqual([ingestJob(id)]);
  const pendingIn = async (name) =>
    Object.values(await stagesOf(name)).filter(({ status }) => status === 'pending').length;
  expect([await pendingIn('new'), await pendingIn('busy'), await pendingIn('report')]).toEqual([24, 23, 0]);
  expect(await jobsFor(ids.report)).toMatchObject([{ name: 'ingest.embedding', failed: true }]);
});

it('holds a video back until it has been probed again, free of charge', async () => {
  expect([await read('film'), await jobsFor(ids.film)]).toMatchObject([
    { status: 'completed', deliverable: false },
    [ingestJob(ids.film)],
  ]);
  expect(await stagesOf('film')).toMatchObject({
    probe: { status: 'pending', background: true, payer: null },
    exif: { version: 0 },
    poster: { version: 0 },
  });
});

it('takes a picture to be interlaced, and probes a large one while it is still delivered', async () => {
  expect([await read('photo'), await read('large')]).toMatchObject(
    Array(2).fill({ picture: { interlaced: true }, deliverable: true }),
  );
  expect([(await stagesOf('photo')).probe, await jobsFor(ids.large)]).toEqual([undefined, [ingestJob(ids.large)]]);
});

it('finds a picture by its main colours', async () =>
  expect([await find({ filters: { color: 'red' } }), await find({ filters: { color: 'lime' } })]).toEqual([
    ['current', 'photo'],
    ['photo'],
  ]));

it('has faces grouped once, and keeps a naming to the faces that are as private as its own', async () => {
  expect(await database.rows(sql`SELECT name, payload FROM job WHERE name LIKE 'face.%' ORDER BY name`)).toEqual([
    { name: 'face.group', payload: { assetId: ids.photo } },
    { name: 'face.propagate', payload: { faceId, privateTo: 'ann' } },
  ]);
});

it('names the owner of each event, so that erasure finds it', async () => {
  expect(await database.rows(sql`SELECT owner_id FROM event ORDER BY id`)).toEqual(
    ['ann', 'ben', 'ann'].map((ownerId) => ({ ownerId })),
  );
  expect(await database.rows(sql`SELECT user_ids FROM webhook_delivery ORDER BY created_at`)).toEqual(
    [['ann'], [], []].map((userIds) => ({ userIds })),
  );
});

it('has whole totals at once, while indexes are left to a worker', async () => {
  const usage = usageBetween(tenant, new Date('2020-01-01Z'), new Date('2020-02-01Z'), false);
  expect([
    await service(AssetTotals).listed(tenant),
    await database.rows(sql`SELECT micro_dollars FROM ${usage}`),
  ]).toEqual([8, [{ microDollars: 7 }]]);
  const deferred = await database.rows(sql`SELECT name, statement FROM deferred_statement ORDER BY id`);
  expect(deferred.map(({ name }) => name)).toContain('asset_title');
  // They were written for the schema of 0.2, and must still run.
  for (const { statement } of deferred) await database.rows(raw(statement));
});

it("takes a mirror's password out of stages, and has what was never moderated or searched for faces looked at by `admin reprocess`", async () =>
  expect(await stagesOf('clip')).toMatchObject({
    ocr: { reason: expect.stringContaining(' https://mirror.test/a/b. To run') },
    moderate: { version: 0 },
    faces: { version: 0 },
  }));

it('knows which resumable uploads were registered', async () =>
  expect(await database.rows(sql`SELECT key FROM staged_upload WHERE registered_version IS NOT NULL`)).toEqual([
    { key: 'tus-uploads/registered' },
  ]));

it('leaves alone what 0.2 stored', async () => {
  expect([await read('current'), await read('clip')]).toMatchObject([
    { picture: { interlaced: false }, colorShares: [1] },
    { deliverable: true },
  ]);
  expect([await jobsFor(ids.current), await jobsFor(ids.clip)]).toEqual([[], []]);
});
