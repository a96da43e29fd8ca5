import assert from 'node:assert/strict';
import { Client, request } from './client.js';
import { eventually } from './eventually.js';
import { makePdf } from './media.js';
import { jpeg, lighthouse } from './pictures.js';

/** A little of everything that a tenant can store, written through the public API alone, so that any release can. */
export async function fillLibrary(tenant: Client) {
  const photo = await tenant.upload(await lighthouse(), {
    name: 'côte "1"\u2028.png',
    tags: ['a,b', '\\'],
    metadata: { n: 0.1, none: [null] },
  });
  const [report, trashed] = [
    await tenant.upload(makePdf(['The harbour was dredged in May']), { name: 'report.pdf' }),
    await tenant.store(await jpeg()),
  ];
  await tenant.delete(`/v1/assets/${trashed.id}`);
  await tenant.patch(`/v1/assets/${photo.id}`, { requiresSignature: true });
  await tenant.post('/v1/transformations', { name: 'Small', alias: 'small', commands: { w: 40 } });
  await tenant.post('/v1/backgrounds', { name: 'Coast', assetId: photo.id });
  await tenant.post('/v1/webhooks', { url: `${tenant.connection.baseUrl}/healthz`, events: ['none'] });
  await tenant.post('/v1/dam/events', { assetId: report.id, eventType: 'COMMENT_ADDED', eventData: { text: 'Read' } });
  const group = (await tenant.post('/v1/dam/groups', { name: 'Trip' })).body;
  await tenant.post(`/v1/dam/groups/${group.id}/assets`, { ids: [report.id, photo.id] });
  const signedPath = (await tenant.signed(photo, { t: 'small', fmt: 'png' })).slice(tenant.connection.cdnUrl.length);

  /** All of it, as a client sees it, less the deployment's own addresses. */
  async function view(client: Client) {
    const { cdnUrl } = client.connection;
    const paths = [
      'assets',
      'assets?status=trashed',
      'transformations',
      'backgrounds',
      'webhooks',
      'dam/groups',
      `dam/${report.id}/events`,
    ];
    const listings = await Promise.all(paths.map(async (path) => (await client.get(`/v1/${path}`)).body));
    const files = await Promise.all(
      [photo, report].map(async ({ id }) => (await client.get(`/v1/assets/${id}/download`)).bytes.toString('base64')),
    );
    const searches = [
      await client.find('dredged'),
      await client.find('a lighthouse', { mode: 'ai' }),
      // How a passage ranks beside a picture depends on the passage model.
      (await client.find('work on a port', { mode: 'ai', threshold: 0 })).toSorted(),
    ];
    const statuses = [(await request(cdnUrl + signedPath)).status, (await client.render(photo)).status];
    const stored = (await client.get('/v1/usage')).body.usage.find(({ type }) => type === 'storage_upload');
    return JSON.parse(
      JSON.stringify({ listings, files, searches, statuses, stored }).replace(/http:\/\/127\.0\.0\.1:\d+/g, ''),
    );
  }
  const before = await view(tenant);
  assert.deepEqual(
    [before.statuses, before.searches[0], before.searches[1]],
    [[200, 403], ['report.pdf'], [photo.originalName]],
  );

  // These two change when an upgrade moves the document's passages to another model.
  const listed = before.listings[0].data.find(({ id }) => id === report.id);
  const changeable = { embeddingModel: expect.any(String), updatedAt: expect.any(String) };

  /** The same key, at another deployment or release, sees the same. A later release may add fields. */
  async function expectAt({ baseUrl, cdnUrl }, { upgraded = false } = {}) {
    if (upgraded) Object.assign(listed, changeable);
    const client = new Client({ ...tenant.connection, baseUrl, cdnUrl });
    await eventually(async () => expect(await view(client)).toMatchObject(before), 60);
  }
  return { photo, report, expectAt };
}
