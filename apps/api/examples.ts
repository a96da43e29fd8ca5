/** Stands for an id that only the reader has. */
export const anId = '00000000-0000-4000-8000-000000000000';

const plan = { allowance: 5, cap: 100 };
const key = { name: 'web server', scopes: ['read', 'upload'] };
const ids = { ids: [anId] };
const transformation = { name: 'Avatar', alias: 'avatar', commands: { w: 96, h: 96, r: 'max', fmt: 'png' } };

/**
 * The body that the reference offers for each route. Left to itself it would fill in every optional field with an empty
 * value, which is refused. `file` is for the reader to choose.
 */
export const examples: Record<string, object> = {
  'POST /v1/admin/orgs': { name: 'acme', ...plan },
  'PATCH /v1/admin/orgs/{id}': plan,
  'POST /v1/admin/orgs/{id}/keys': key,
  'POST /v1/keys': key,
  'POST /v1/cloudinary/credentials': { name: 'web server' },
  'POST /v1/tokens': { userId: 'ann', scopes: ['read', 'upload'] },
  'PATCH /v1/account/settings': { deduplicate: 'organization' },
  'POST /v1/upload/presets': { name: 'photos', types: ['image/'], maxBytes: 50_000_000 },
  'PATCH /v1/upload/presets/{id}': { maxBytes: 20_000_000 },
  'POST /v1/assets': { file: '', tags: 'holiday' },
  'PUT /v1/assets/{id}/file': { file: '' },
  'POST /v1/sources': { folder: 'catalog', url: 'https://static.example.com/img/' },
  'PATCH /v1/sources/{id}': { revalidateSeconds: 600 },
  'POST /v1/sources/{id}/purge': { paths: ['catalog/shoes/red.jpg'] },
  'POST /v1/upload/sign': { filename: 'photo.jpg', contentType: 'image/jpeg' },
  'POST /v1/assets/analysis': ids,
  'PATCH /v1/assets/{id}': { title: 'The harbour', tags: ['holiday'] },
  'POST /v1/assets/bulk-update': { ...ids, tags: ['holiday'] },
  'POST /v1/assets/merge': { keepId: anId.replace(/0$/, '1'), ...ids },
  'POST /v1/assets/bulk-delete': ids,
  'POST /v1/assets/bulk-restore': ids,
  'POST /v1/search': { query: 'a dog on a beach', mode: 'ai' },
  'POST /v1/search/image': { file: '' },
  'POST /v1/assets/{id}/similar': { limit: 5 },
  'POST /v1/backgrounds': { name: 'Studio', assetId: anId },
  'PATCH /v1/backgrounds/{id}': { name: 'White studio' },
  'POST /v1/assets/{id}/sign-delivery': { urlPath: `/render/${anId}`, queryParams: { w: 600 } },
  'POST /v1/sign': { asset_id: anId, expires: 3600 },
  'POST /v1/transformations': transformation,
  'PUT /v1/transformations/{id}': transformation,
  'POST /v1/dam/events': { assetId: anId, eventType: 'COMMENT_ADDED', eventData: { text: 'Approved for print' } },
  'POST /v1/dam/relationships': {
    sourceAssetId: anId,
    targetAssetId: anId.replace(/0$/, '1'),
    relationshipType: 'REPLACES',
  },
  'POST /v1/dam/groups': { name: 'Summer' },
  'PATCH /v1/dam/groups/{id}': { name: 'Summer in Lisbon' },
  'POST /v1/dam/groups/{id}/assets': ids,
  'DELETE /v1/dam/groups/{id}/assets': ids,
  'POST /v1/assets/{id}/analyze': { stages: ['exif'] },
  'POST /v1/assets/{id}/moderation': { action: 'approve' },
  'PUT /v1/rekognition/faces/{faceId}': { name: 'Anna' },
  'PATCH /v1/people/{id}': { name: 'Anna' },
  'POST /v1/people/{id}/merge': ids,
  'POST /v1/assets/generate': { prompt: 'A lighthouse at dusk', quality: 'lite' },
  'POST /v1/assets/{id}/adaptive-stream': { force: false },
  'POST /v1/webhooks': { url: 'https://example.com/hook', events: ['asset.approved'] },
  'PATCH /v1/webhooks/{id}': { events: ['asset.rejected'] },
  'POST /v1/support/escalate': { subject: 'A question', message: 'How do I raise my cap?' },
};

/** Where a route takes either a form or JSON. */
export const jsonExamples: Record<string, object> = {
  'POST /v1/assets': { url: 'https://example.com/photo.jpg', tags: ['holiday'] },
};
