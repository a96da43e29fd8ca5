import { hash } from 'node:crypto';
import { AssetRecords, Assets, AssetUpdateService, Trash } from '#assets';
import { FaceNamingService, FaceRepository } from '#faces';
import { JobRegistry } from '#jobs';
import { insertion, sql } from '#platform';
import { openDatabase } from '../../../test/support/database.js';
import { fc } from '../../../test/support/properties.js';
import { admit } from '../../../test/support/uploads.js';
import { Eraser } from './eraser.js';

const context = await openDatabase();
const { database, service, newCaller, addAsset } = context;
service(Eraser);
const owners = ['ann', 'ben', 'cyd'];

const erase = ({ tenant }, userId) =>
  service(JobRegistry)
    .jobs.get('user.erase')
    .run({ tenant, payload: { userId, isLast: true }, commit: (save) => database.transaction(save) });

/** No model runs at this level, so this does for an asset what the `faces` stage would. */
const findFace = ({ tenantId, id, ai }) =>
  database.transaction(async (tx) => {
    const face = { box: { left: 0, top: 0, width: 1, height: 1 }, score: 1, yaw: 0, roll: 0, confirmed: true };
    await service(FaceRepository).save(tx, tenantId, id, 'a/model', [face]);
    const { faces } = await service(FaceRepository).analysisOf(tx, tenantId, id);
    await service(Assets).update(tx, tenantId, id, { ai: { ...ai, faces }, status: 'completed', deliverable: true });
  });

/** All that an owner has: each record, its file, its sidecar, and what their webhook is yet to hear. */
async function holdingsOf(caller, userId) {
  const rows = await database.rows(sql`
    SELECT asset.id, file_id, discard_at, sidecar, ARRAY(SELECT name FROM face WHERE asset_id = asset.id) AS names
    FROM asset JOIN stored_file ON stored_file.id = file_id LEFT JOIN asset_text ON asset_id = asset.id
    WHERE asset.tenant_id = ${caller.tenant} AND user_id = ${userId} ORDER BY asset.id`);
  const assets = await service(Assets).findMany(
    caller.tenant,
    rows.map(({ id }) => id),
  );
  return {
    assets: assets.map((asset, at) => ({ ...service(AssetRecords).of(asset, caller), ...rows[at] })),
    deliveries: await database.rows(sql`
      SELECT body FROM webhook_delivery JOIN webhook ON webhook.id = webhook_id WHERE tenant_id = ${caller.tenant} AND user_id = ${userId} ORDER BY 1`),
  };
}

const subscribe = ({ tenant }, userId) =>
  database.rows(
    sql`INSERT INTO webhook ${insertion({ tenantId: tenant, userId, url: '', events: ['*'], config: {}, secret: '' })}`,
  );

const operation = fc.record({
  kind: fc.constantFrom(
    'upload',
    'upload',
    'upload',
    'upload',
    'edit',
    'name',
    'name',
    'trash',
    'restore',
    'delete',
    'erase',
  ),
  owner: fc.constantFrom(...owners),
  content: fc.constantFrom('one', 'one', 'two'),
  way: fc.constantFrom('key', 'key', 'agent', 'token'),
  deduplicate: fc.constantFrom(undefined, undefined, false),
  which: fc.nat(9),
});

/** Everything that an owner writes begins with `by-` and their name. */
async function carryOut(organization, { kind, owner, content, way, deduplicate, which }, asset, words) {
  const token = { ...organization, userId: owner, confinedTo: owner, isToken: true, deduplicatesByUser: true };
  if (kind === 'erase') return erase(organization, owner).then(() => subscribe(organization, owner));
  if (kind === 'upload') {
    const by = { key: { ...organization, userId: owner }, agent: { ...token, deduplicatesByUser: false }, token }[way];
    // The metadata names another owner, as it would if it recorded who had sent the file.
    const metadata = { [words]: words, userId: owners[which % 3] };
    const sidecar = which % 3 === 0 ? `<xmpmeta>${words}</xmpmeta>` : undefined;
    const made = await admit(context, by, content, { name: words, tags: [words], metadata, sidecar, deduplicate });
    expect(made).toMatchObject({ userId: owner, fileHash: hash('sha256', content), trashedAt: null });
    return made.ai.faces ?? findFace(made);
  }
  if (!asset) return;
  const { id, status, ai } = asset;
  if (kind === 'edit')
    return service(AssetUpdateService).apply(token, id, {
      title: words,
      tags: [words],
      captureDate: `200${owners.indexOf(owner)}-01-01`,
    });
  if (kind === 'name') return service(FaceNamingService).set(token, ai.faces[0].faceId, words);
  if (kind === 'restore') return status === 'trashed' && service(Trash).restore(token, id);
  return service(Trash).delete(token, id, kind === 'delete');
}

it("never lets one owner's uploads, edits, deletions or erasure change another's assets, or show them what the first wrote", async () => {
  let sharedFiles = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 8, maxLength: 16 }), async (operations) => {
      const organization = await newCaller();
      const everyone = async () =>
        Object.fromEntries(
          await Promise.all(owners.map(async (owner) => [owner, await holdingsOf(organization, owner)])),
        );
      for (const owner of owners) await subscribe(organization, owner);
      let before = await everyone();
      for (const [step, next] of operations.entries()) {
        const { owner, kind, which } = next;
        const { assets } = before[owner];
        await carryOut(organization, next, assets[which % assets.length], `by-${owner}-${step}`);
        const after = await everyone();
        expect({ ...after, [owner]: undefined }).toEqual({ ...before, [owner]: undefined });
        const others = owners.filter((other) => other !== owner);
        const theirWords = others.flatMap((other) => [`by-${other}`, `200${owners.indexOf(other)}-01-01T`]);
        expect(JSON.stringify(after[owner])).not.toMatch(new RegExp(theirWords.join('|')));
        if (kind === 'erase') expect(after[owner]).toEqual({ assets: [], deliveries: [] });
        sharedFiles += after[owner].assets.filter(({ fileId }) =>
          JSON.stringify(after[others[0]]).includes(fileId),
        ).length;
        before = after;
      }
    }),
    { numRuns: 25, endOnFailure: true },
  );
  expect(sharedFiles).toBeGreaterThan(20);
});

it("keeps another user's pending webhook, whose metadata names the erased user", async () => {
  const organization = await newCaller();
  const ben = { ...organization, userId: 'ben' };
  await subscribe(organization, 'ben');
  await findFace(await admit(context, ben, 'one', { metadata: { userId: 'ann' } }));
  await admit(context, ben, 'one');
  await erase(organization, 'ann');
  expect((await holdingsOf(organization, 'ben')).deliveries).toEqual([
    { body: expect.stringContaining('"userId":"ann"') },
  ]);
});

it("passes on an asset that another user's upload was once answered with, without a word of its owner's", async () => {
  const organization = await newCaller();
  const ann = { ...organization, userId: 'ann', confinedTo: 'ann' };
  const asset = await admit(context, ann, 'one', { tags: ['by-ann'], sidecar: '<xmpmeta>by-ann</xmpmeta>' });
  await findFace(asset);
  await service(FaceNamingService).set(ann, (await holdingsOf(ann, 'ann')).assets[0].ai.faces[0].faceId, 'by-ann');
  const own = await addAsset(ann);
  await database.rows(sql`
    INSERT INTO asset_uploader ${insertion({ assetId: asset.id, tenantId: ann.tenant, userId: 'ben', originalName: 'bens.jpg', tags: ['bens'], metadata: {} })}`);
  await erase(organization, 'ann');
  const { assets } = await holdingsOf(organization, 'ben');
  expect(assets).toMatchObject([{ id: asset.id, originalName: 'bens.jpg', tags: ['bens'] }]);
  expect([JSON.stringify(assets).includes('by-ann'), await service(Assets).find(ann.tenant, own.id)]).toEqual([
    false,
    undefined,
  ]);
});
