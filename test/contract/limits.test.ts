import { randomUUID } from 'node:crypto';
import { inspect } from '#imaging';
import { localServer } from '../support/local-server.js';
import { jpeg, pixelBomb, solid } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const { settings } = stack;
const tenant = await stack.tenant();
const [asset, strip, picture] = [
  await tenant.store(await jpeg()),
  await tenant.store(await solid(2000, 2).png().toBuffer()),
  await jpeg(),
];
const remote = await localServer(({ url }, response) => {
  const [, kind, count] = url.split('/');
  if (kind === 'hops' && Number(count) > 0) response.writeHead(302, { location: `/hops/${Number(count) - 1}` }).end();
  else response.end(kind === 'bytes' ? Buffer.concat([picture], Number(count)) : picture);
});
afterAll(remote.close);

const many = (count, make = (index): unknown => `v${index}`) =>
  Array.from({ length: count }, (_, index) => make(index));
const nested = (levels) => (levels === 0 ? 1 : { a: nested(levels - 1) });
const search = (body, query = '') => tenant.post(`/v1/search${query}`, body);
const patch = async (body) =>
  tenant.patch(`/v1/assets/${(await tenant.send(randomUUID(), { config: { vectorize: false } })).body.id}`, body);
const fetched = async (path) =>
  fetch((await tenant.get(`/v1/fetch?w=8&url=${remote.url}${path}`)).headers.get('location'));
const layers = (count) =>
  Buffer.from(JSON.stringify(many(count, () => ({ type: 'text', text: 'a' })))).toString('base64url');
const resumable = (length) =>
  tenant
    .with({ 'tus-resumable': '1.0.0', 'upload-length': String(length), 'upload-metadata': 'name YQ==' })
    .post('/v1/upload/resumable');

it.each([
  [
    'bytes of an upload',
    settings.maxUploadBytes,
    413,
    (size) => tenant.send(Buffer.alloc(size), { config: { antivirus_scan: false } }),
  ],
  ['bytes of a resumable upload', settings.maxResumableBytes, 413, resumable],
  ['bytes of JSON', settings.maxJsonBytes, 413, (size) => search('{}'.padEnd(size))],
  ['bytes of a remote picture', settings.maxFetchBytes, 413, (size) => fetched(`/bytes/${size}`)],
  ['redirects', settings.maxRedirects, 502, (count) => fetched(`/hops/${count}`)],
  [
    'bytes of metadata',
    settings.maxMetadataBytes,
    400,
    (size) => tenant.post('/v1/dam/groups', { name: 'a', metadata: { a: 'x'.repeat(size - 8) } }),
  ],
  ['levels of metadata', settings.maxMetadataDepth, 400, (levels) => patch({ metadata: nested(levels) })],
  ['tags', settings.maxTags, 400, (count) => patch({ tags: many(count) })],
  ['characters of a tag', settings.maxTagLength, 400, (length) => patch({ tags: ['🌊'.repeat(length)] })],
  ['assets of a page', 100, 400, (limit) => tenant.get(`/v1/assets?limit=${limit}`)],
  ['held assets of a page', 100, 400, (limit) => tenant.get(`/v1/assets/moderation/pending?limit=${limit}`)],
  ['hits of a page', 100, 400, (limit) => search({}, `?limit=${limit}`)],
  ['similar assets', 50, 400, (limit) => tenant.get(`/v1/assets/${asset.id}/similar?limit=${limit}`)],
  ['ids to analyse', 200, 400, (count) => tenant.post('/v1/assets/analysis', { ids: many(count, () => randomUUID()) })],
  ['ids to search among', 10_000, 400, (count) => search({ assetIds: many(count, () => randomUUID()) })],
  ['ids to exclude', 10_000, 400, (count) => search({ excludeAssetIds: many(count, () => randomUUID()) })],
  ['facets', 10, 400, (count) => search({ facets: many(count, () => ({ field: 'tags' })) })],
  ['values of a facet', 1000, 400, (size) => search({ facets: [{ field: 'tags', size }] })],
  ['types', 50, 400, (count) => search({ filters: { type: many(count) } })],
  ['values of a metadata filter', 200, 400, (count) => search({ filters: { metadata: { a: many(count) } } })],
  ['blocks of anyOf', 10, 400, (count) => search({ filters: { anyOf: many(count, () => ({ face: 'a' })) } })],
  ['pixels of a side', settings.maxRenderSide, 400, (w) => tenant.render(strip, { w })],
  [
    'pixels of a square',
    Math.sqrt(settings.maxRenderPixels),
    400,
    (w) => tenant.render(asset, { w, h: w, k: 'nearest' }),
  ],
  ['layers', 20, 400, (count) => tenant.render(asset, { o: layers(count) })],
  ['blur', 1000, 400, (blur) => tenant.render(asset, { blur })],
  ['watermark tiles', 12, 400, (count) => tenant.render(asset, { wm_text: 'a', wm_mode: 'tiled', wm_density: count })],
])('takes the limit on %s, %d, and refuses one more with %d', async (_, limit, refused, call) => {
  expect([(await call(limit)).status < 300, (await call(limit + 1)).status]).toEqual([true, refused]);
});

it('tells a picture at the limit on pixels from one past it, by its header', async () => {
  expect((await inspect(await pixelBomb(16_383, 16_383), settings.maxSourcePixels)).width).toBe(16_383);
  await expect(inspect(await pixelBomb(16_384, 16_383), settings.maxSourcePixels)).rejects.toThrow(/past the limit/);
});
