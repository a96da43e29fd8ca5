import { randomUUID } from 'node:crypto';
import { Assets } from '#assets';
import { Groups } from '#dam';
import { encodeVector, insertion, sql } from '#platform';
import { openDatabase, refused } from '../../../../test/support/database.js';
import { Merger } from './merger.js';

const { database, service, newCaller, addAsset, jobsOf } = await openDatabase();
let caller;
beforeEach(async () => (caller = await newCaller()));

const merge = (kept, ...others) => service(Merger).merge(caller, { keepId: kept.id, ids: others.map(({ id }) => id) });
const read = ({ id }) => service(Assets).get(caller.tenant, id);
const addFace = ({ id }, angle, more = {}) =>
  database.rows(sql`
    INSERT INTO face ${insertion({ tenantId: caller.tenant, assetId: id, box: { left: angle }, score: 1, yaw: 0, roll: 0, confirmed: true, model: 'm', vector: encodeVector(Float32Array.of(Math.cos(angle), Math.sin(angle))), ...more })}`);

it('gives the kept asset what it lacks and the strictest access, keeps what it has, and trashes the others', async () => {
  const kept = await addAsset(caller, { tags: ['a'], metadata: { x: 1 }, expiresAt: new Date('2099-01-01Z') });
  const place = { location: { lat: 1, lon: 2 }, locationString: 'Lisbon', captureDate: new Date('2020-02-02Z') };
  const first = await addAsset(caller, { title: 'First', tags: ['b'], metadata: { x: 2, y: 2, uploadSource: 'url' } });
  const second = await addAsset(caller, {
    title: 'Second',
    metadata: { y: 3, z: 3 },
    requiresSignature: true,
    ...place,
  });
  const group = await service(Groups).create(caller, { name: 'Summer', metadata: {} });
  const last = await addAsset(caller);
  await service(Groups).addAssets(caller, group.id, [second.id, last.id]);

  expect((await merge(kept, first, second, kept)).trashedIds).toEqual([first.id, second.id]);
  const merged = await read(kept);
  expect(merged).toMatchObject({
    title: 'First',
    tags: ['a', 'b'],
    requiresSignature: true,
    expiresAt: null,
    trashedAt: null,
    ...place,
  });
  expect([merged.metadata, Object.keys(merged.corrections).sort()]).toEqual([
    { x: 1, y: 2, z: 3 },
    ['captureDate', 'location'],
  ]);
  expect((await service(Groups).get(caller, group.id)).assetIds).toEqual([kept.id, last.id]);
  expect(await jobsOf(caller)).toContainEqual(expect.objectContaining({ payload: { tags: [`asset-${kept.id}`] } }));
  expect((await merge(kept, first, second)).trashedIds).toEqual([]);
});

it("names the kept asset's faces as the copies have them, but not with another user's private name", async () => {
  const [kept, copy] = [await addAsset(caller, { picture: {}, ai: { faces: [] } }), await addAsset(caller)];
  for (const [angle, name] of [[0], [2, 'Mine'], [4]]) await addFace(kept, angle, { name });
  await addFace(copy, 0.1, { name: 'Anna', personId: randomUUID() });
  await addFace(copy, 2, { name: 'Theirs' });
  await addFace(copy, 4, { name: 'Grandpa', privateTo: 'ann' });
  await merge(kept, copy);
  expect((await read(kept)).ai.faces.map(({ name }) => name)).toEqual(['Anna', 'Mine', null]);
});

it('gives the names to a kept asset in which no face was looked for', async () => {
  const [kept, copy] = [await addAsset(caller, { picture: {} }), await addAsset(caller)];
  await addFace(copy, 0, { name: 'Anna' });
  await merge(kept, copy);
  expect((await read(kept)).ai.faces).toMatchObject([{ name: 'Anna' }]);
});

it("gives a video the names of its copy's faces, and never gives a picture the box of a frame", async () => {
  const appearance = { time: 3, spans: [{ start: 2, end: 4 }] };
  const video = await addAsset(caller, { media: { duration: 9, video: {} } });
  const picture = await addAsset(caller, { picture: {} });
  for (const kept of [video, picture]) {
    const copy = await addAsset(caller);
    await addFace(copy, 0, { name: 'Anna', appearance });
    await merge(kept, copy);
  }
  expect((await read(video)).ai.faces).toMatchObject([{ name: 'Anna', ...appearance }]);
  expect((await read(picture)).ai.faces).toBeUndefined();
});

it("never trashes one user's copy for another's", async () => {
  const [bens, anns] = [
    await addAsset(caller, { userId: 'ben' }),
    await addAsset(caller, { userId: 'ann', title: 'Home' }),
  ];
  await expect(merge(bens, anns)).rejects.toMatchObject(refused(409, /different users/));
  expect([(await read(bens)).title, (await read(anns)).trashedAt]).toEqual([bens.title, null]);
});

it('leaves one copy when two tabs each keep another', async () => {
  const [one, other] = [await addAsset(caller), await addAsset(caller)];
  const outcomes = await Promise.allSettled([merge(one, other), merge(other, one)]);
  expect(outcomes.flatMap(({ reason }) => reason ?? [])).toMatchObject([refused(409, /in the trash/)]);
  expect([await read(one), await read(other)].filter(({ trashedAt }) => !trashedAt)).toHaveLength(1);
});

it('changes nothing if the kept asset is blocked, an id is unknown, or the tags would pass their limit', async () => {
  const tagged = (letter) => addAsset(caller, { tags: Array.from({ length: 150 }, (_, at) => letter + at) });
  const [kept, copy] = [await tagged('a'), await tagged('b')];
  await expect(merge(await addAsset(caller, { status: 'rejected' }), copy)).rejects.toMatchObject(
    refused(409, /rejected/),
  );
  await expect(merge(kept, copy, await addAsset(await newCaller()))).rejects.toMatchObject(refused(404, /not found/));
  await expect(merge(kept, copy)).rejects.toMatchObject(refused(400, /limit is 200 tags/));
  expect((await read(copy)).trashedAt).toBeNull();
});
