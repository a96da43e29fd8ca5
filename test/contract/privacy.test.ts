import { randomUUID } from 'node:crypto';
import { unzipSync } from 'fflate';
import { sql, VectorIndex } from '#platform';
import { eicar } from '../support/clamd.js';
import { request } from '../support/client.js';
import { jpeg, lighthouse } from '../support/pictures.js';
import { hasSamples } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';
import { tracesOf } from '../support/traces.js';

const stack = sharedStack();

it("exports an end user's originals with their records and groups, less the bytes that are blocked", async () => {
  const tenant = await stack.tenant();
  const [zoe, bytes] = [await tenant.user('zoë/1'), await jpeg()];
  const photo = await zoe.store(bytes, { originalName: '../été: 1?.jpg', tags: 'a' });
  const infected = await zoe.store(eicar);
  await tenant.store(await jpeg());
  const { body: album } = await zoe.post('/v1/dam/groups', { name: 'Summer' });
  await zoe.post(`/v1/dam/groups/${album.id}/assets`, { ids: [photo.id] });
  await tenant.post('/v1/dam/groups', { name: 'Not hers' });
  const { headers, bytes: zip } = await tenant.get(`/v1/users/${encodeURIComponent('zoë/1')}/export`);
  const files = unzipSync(zip);
  const file = `${photo.id}/.._été_ 1_.jpg`;
  expect([headers.get('content-type'), Object.keys(files), Buffer.from(files[file])]).toEqual([
    'application/zip',
    ['assets.json', 'groups.json', file],
    bytes,
  ]);
  expect(JSON.parse(Buffer.from(files['assets.json']))).toMatchObject([
    { id: photo.id, tags: ['a'], file },
    { id: infected.id, file: null },
  ]);
  expect(JSON.parse(Buffer.from(files['groups.json']))).toMatchObject([{ name: 'Summer', assetIds: [photo.id] }]);
});

it('erases an end user from every table, the object store and Milvus, and leaves what others uploaded too', async () => {
  const tenant = await stack.tenant();
  const [userId, secret] = [`user-${randomUUID()}`, `secret-${randomUUID()}`];
  const [user, ben] = [await tenant.user(userId), tenant.with({ 'x-external-user-id': 'ben' })];
  const byKey = tenant.with({ 'x-external-user-id': userId });
  for (const client of [tenant, byKey])
    await client.post('/v1/webhooks', { url: `${tenant.connection.baseUrl}/healthz`, events: ['*'] });

  const [shared, bens] = [await jpeg(), await ben.upload(await jpeg())];
  const both = await byKey.store(shared, { name: secret, tags: secret, metadata: { secret } });
  const { body: bensCopy } = await ben.send(shared, { name: 'bens.jpg', tags: 'bens', config: { vectorize: false } });
  const own = [
    await user.upload(await lighthouse(), { name: secret }),
    await user.upload(Buffer.from(`A letter about ${secret}, which is long enough to have a passage.`)),
    ...(hasSamples ? [await user.upload('faces/person-e-astronaut.png', { config: { auto_tag: true } })] : []),
  ];
  const faceIds = own.flatMap(({ ai }) => ai.faces?.map(({ faceId }) => faceId) ?? []);
  for (const faceId of faceIds) await tenant.call('PUT', `/v1/rekognition/faces/${faceId}`, { name: secret });
  await tenant.render(own[0], { w: 50, fmt: 'webp' });
  await user.find(secret, { mode: 'ai' });
  await user.delete(`/v1/assets/${own[1].id}`);
  await user.post('/v1/dam/groups', { name: secret });
  await user.with({ 'idempotency-key': secret }).post('/v1/upload/sign', { filename: secret, contentType: 'a/b' });
  await byKey.post('/v1/dam/events', { assetId: bens.id, eventType: secret });
  await byKey.post(`/v1/assets/${bens.id}/analyze`, { stages: ['quality'] });
  await byKey.post('/v1/support/escalate', { subject: secret, message: secret });
  const { url, headers, key } = (await user.get(`/v1/assets/presigned?filename=${secret}&contentType=text/plain`)).body;
  await request(url, { method: 'PUT', headers, body: secret });
  await stack.idle(tenant);

  const { orgId } = tenant.connection;
  const models = await stack.query(
    sql`SELECT DISTINCT model, length(vector) / 4 AS size FROM asset_vector WHERE tenant_id = ${orgId}`,
  );
  const texts = [userId, secret, both.id, ...faceIds, ...own.flatMap(({ id }) => id), own[0].fileHash];
  expect((await tracesOf(stack, texts)).length).toBeGreaterThan(12);
  expect((await tenant.delete(`/v1/users/${userId}`)).status).toBe(202);
  expect((await user.get('/v1/assets')).status).toBe(401);
  await stack.idle(tenant);

  expect(await tracesOf(stack, texts, sql`entry::text LIKE '%,user.erased,%'`)).toEqual([]);
  expect((await tenant.get('/v1/audit?action=user.erased')).body.entries).toMatchObject([{ userId }]);
  expect((await tenant.get('/v1/usage?groupBy=userId')).body.usage).toContainEqual(
    expect.objectContaining({ userId: 'erased', type: 'ai_search' }),
  );
  const kept = await stack.query(sql`SELECT file_id FROM asset WHERE tenant_id = ${orgId}`);
  expect([...new Set((await stack.storedKeys(tenant)).map((name) => name.split('/')[2]))].sort()).toEqual(
    kept.map(({ fileId }) => fileId).sort(),
  );
  expect(await stack.objects.stat(key)).toBeUndefined();
  const index = new VectorIndex(stack.settings);
  const hits = await Promise.all(
    models.map(({ model, size }) => index.search(orgId, model, new Float32Array(size).fill(0.1), { limit: 100 })),
  ).finally(() => index.close());
  expect(hits.flat().map(({ assetId }) => assetId)).toEqual([bens.id]);

  expect((await tenant.get(`/v1/assets/${bensCopy.id}`)).body).toMatchObject({
    userId: 'ben',
    originalName: 'bens.jpg',
    tags: ['bens'],
  });
  expect((await tenant.get(`/v1/assets/${bensCopy.id}/download`)).bytes).toEqual(shared);
});
