import type { Scope } from '../credentials/scopes.js';
import type { KindName } from './ownership.js';

/** Where a request names something that has an owner. A field of the body may hold a list. */
export interface Reference {
  kind: KindName;
  in: 'params' | 'body';
  field: string;
}

export interface Rule {
  /** `admin` is the installation's own key, and `any` is any key of a tenant. */
  needs: Scope | 'admin' | 'any';
  /** Whether an end user's token may call it. Such a route's lists and searches keep to `caller.confinedTo`. */
  tokens: boolean;
  /** For a token, each must be its own user's. */
  references: Reference[];
  /** It also serves those with no credential, but never those with a wrong one. */
  isPublic?: true;
  /** The credential may be the query's `token`. */
  takesQueryToken?: true;
  /** Its credential may be in its body, so the route finds its caller itself, and hands that to `AccessGuard.admit`. */
  identifiesCaller?: true;
  /** Its answer goes on for as long as its client likes, so it is not one of the requests that a token has worked on at once. */
  staysOpen?: true;
  /** What the audit log calls it. Changes to assets are recorded by their services, in the same transaction. */
  audit?: string;
}

const path = (kind: KindName, field = 'id'): Reference => ({ kind, in: 'params', field });
const body = (kind: KindName, field: string): Reference => ({ kind, in: 'body', field });
const asset = path('asset');
const assets = body('asset', 'ids');
const group = path('group');

const anyone = (needs: Rule['needs'], ...references: Reference[]): Rule => ({ needs, tokens: true, references });
const keysOnly = (needs: Rule['needs'], ...references: Reference[]): Rule => ({ needs, tokens: false, references });
const audited = (audit: string, rule: Rule): Rule => ({ ...rule, audit });
const delivery = (...references: Reference[]): Rule => ({ ...anyone('read', ...references), isPublic: true });
const foreign = (needs: Rule['needs']): Rule => ({ ...keysOnly(needs), identifiesCaller: true });

/** Who may do what to whose things. A route that is not here is refused to everyone. */
export const policy: Record<string, Rule> = {
  'POST /v1/admin/orgs': keysOnly('admin'),
  'GET /v1/admin/orgs': keysOnly('admin'),
  'GET /v1/admin/orgs/:id': keysOnly('admin'),
  'PATCH /v1/admin/orgs/:id': keysOnly('admin'),
  'DELETE /v1/admin/orgs/:id': keysOnly('admin'),
  'POST /v1/admin/orgs/:id/keys': keysOnly('admin'),

  'POST /v1/keys': audited('key.created', keysOnly('manage')),
  'GET /v1/keys': keysOnly('manage'),
  'DELETE /v1/keys/:id': audited('key.revoked', keysOnly('manage')),
  'POST /v1/tokens': keysOnly('any'),
  'POST /v1/upload/presets': audited('preset.created', keysOnly('manage')),
  'GET /v1/upload/presets': keysOnly('manage'),
  'GET /v1/upload/presets/:id': keysOnly('manage'),
  'PATCH /v1/upload/presets/:id': audited('preset.updated', keysOnly('manage')),
  'DELETE /v1/upload/presets/:id': audited('preset.deleted', keysOnly('manage')),
  'GET /v1/account/settings': keysOnly('manage'),
  'PATCH /v1/account/settings': audited('settings.updated', keysOnly('manage')),
  'GET /v1/audit': keysOnly('manage'),
  'GET /v1/users/:userId/export': keysOnly('manage'),
  'DELETE /v1/users/:userId': keysOnly('manage'),
  'GET /v1/usage': keysOnly('read'),
  'GET /v1/account/stats': keysOnly('read'),
  'GET /v1/assets/debug/s3': keysOnly('read'),
  'POST /v1/support/escalate': keysOnly('write'),

  'POST /v1/assets': anyone('upload'),
  'POST /v1/assets/generate': anyone('upload'),
  'GET /v1/assets/presigned': anyone('upload'),
  'POST /v1/upload/sign': anyone('upload'),
  'POST /v1/upload/resumable': anyone('upload'),
  'HEAD /v1/upload/resumable/tus-uploads/:id': anyone('upload', path('upload')),
  'PATCH /v1/upload/resumable/tus-uploads/:id': anyone('upload', path('upload')),
  'DELETE /v1/upload/resumable/tus-uploads/:id': anyone('upload', path('upload')),

  'POST /v1/sources': audited('source.created', keysOnly('manage')),
  'GET /v1/sources': keysOnly('manage'),
  'GET /v1/sources/:id': keysOnly('manage'),
  'PATCH /v1/sources/:id': audited('source.updated', keysOnly('manage')),
  'DELETE /v1/sources/:id': audited('source.deleted', keysOnly('manage')),
  'POST /v1/sources/:id/sync': audited('source.synced', keysOnly('manage')),
  'POST /v1/sources/:id/purge': audited('source.purged', keysOnly('manage')),

  'GET /v1/assets': anyone('read'),
  'GET /v1/folders': anyone('read'),
  'GET /v1/assets/:id': anyone('read', asset),
  'GET /v1/assets/:id/download': anyone('read', asset),
  'POST /v1/assets/analysis': anyone('read', assets),
  'PATCH /v1/assets/:id': anyone('write', asset),
  'PUT /v1/assets/:id/file': anyone('write', asset),
  'GET /v1/assets/:id/versions': anyone('read', asset),
  'POST /v1/assets/:id/versions/:version/restore': anyone('write', asset),
  'DELETE /v1/assets/:id': anyone('write', asset),
  'POST /v1/assets/:id/restore': anyone('write', asset),
  'POST /v1/assets/bulk-update': anyone('write', assets),
  'POST /v1/assets/merge': anyone('write', body('asset', 'keepId'), assets),
  'POST /v1/assets/bulk-delete': anyone('write', assets),
  'POST /v1/assets/bulk-restore': anyone('write', assets),
  'POST /v1/assets/:id/analyze': anyone('write', asset),
  'POST /v1/assets/:id/summarize': anyone('write', asset),
  'POST /v1/assets/:id/adaptive-stream': anyone('write', asset),
  'GET /v1/assets/:id/stream/:file': anyone('read', asset),
  'GET /v1/jobs/:id': anyone('read', path('job')),
  // Or a user could pass their own upload.
  'GET /v1/assets/moderation/pending': keysOnly('read'),
  'POST /v1/assets/:id/moderation': keysOnly('write', asset),

  'POST /v1/search': anyone('read'),
  'POST /v1/search/image': anyone('read'),
  'GET /v1/assets/:id/similar': anyone('read', asset),
  'POST /v1/assets/:id/similar': anyone('read', asset),
  'GET /v1/duplicates': anyone('read'),
  'GET /v1/people': anyone('read'),
  'GET /v1/people/:id': anyone('read'),
  'GET /v1/people/:id/faces': anyone('read'),
  'PATCH /v1/people/:id': audited('person.named', anyone('write')),
  'POST /v1/people/:id/merge': audited('person.merged', anyone('write')),
  'DELETE /v1/people/:id/faces/:faceId': audited('person.split', anyone('write', path('face', 'faceId'))),
  'PUT /v1/rekognition/faces/:faceId': audited('face.named', anyone('write', path('face', 'faceId'))),
  'DELETE /v1/rekognition/faces/:faceId/name': audited('face.unnamed', anyone('write', path('face', 'faceId'))),

  // The assets that a render's parameters name are checked by the delivery rules, which alone can read them.
  'GET /render/:id': delivery(asset),
  'GET /render/:id/:version/:file': delivery(asset),
  'GET /media/:slug/*': delivery(),
  'GET /:slug/*': delivery(),
  'GET /cloudinary/:slug/*': delivery(),
  'GET /imgix/:slug/*': delivery(),
  'GET /imgproxy/:slug/*': delivery(),
  'GET /render/status/:id': delivery(path('job')),
  'GET /fetch': delivery(),
  'GET /v1/assets/:id/render': delivery(asset),
  'GET /v1/seo/:id/:seoString': delivery(asset),
  'GET /v1/fetch': delivery(),
  'POST /v1/assets/:id/sign-delivery': anyone('read', asset),
  'POST /v1/sign': anyone('read', body('asset', 'asset_id')),
  'GET /v1/transformations': anyone('read'),
  'GET /v1/transformations/:id': anyone('read'),
  'POST /v1/transformations': audited('transformation.created', keysOnly('write')),
  'PUT /v1/transformations/:id': audited('transformation.updated', keysOnly('write')),
  'DELETE /v1/transformations/:id': audited('transformation.deleted', keysOnly('write')),
  'GET /v1/backgrounds': keysOnly('read'),
  'GET /v1/backgrounds/:id': keysOnly('read'),
  'POST /v1/backgrounds': audited('background.created', keysOnly('write', body('asset', 'assetId'))),
  'PATCH /v1/backgrounds/:id': audited('background.updated', keysOnly('write')),
  'DELETE /v1/backgrounds/:id': audited('background.deleted', keysOnly('write')),

  'POST /v1/dam/events': anyone('write', body('asset', 'assetId')),
  'GET /v1/dam/:assetId/events': anyone('read', path('asset', 'assetId')),
  'POST /v1/dam/relationships': audited(
    'relationship.created',
    anyone('write', body('asset', 'sourceAssetId'), body('asset', 'targetAssetId')),
  ),
  'GET /v1/dam/:assetId/relationships': anyone('read', path('asset', 'assetId')),
  'DELETE /v1/dam/relationships/:id': audited('relationship.deleted', anyone('write', path('relationship'))),
  'POST /v1/dam/groups': audited('group.created', anyone('write')),
  'GET /v1/dam/groups': anyone('read'),
  'GET /v1/dam/groups/:id': anyone('read', group),
  'PATCH /v1/dam/groups/:id': audited('group.updated', anyone('write', group)),
  'DELETE /v1/dam/groups/:id': audited('group.deleted', anyone('write', group)),
  'POST /v1/dam/groups/:id/assets': audited('group.updated', anyone('write', group, assets)),
  'DELETE /v1/dam/groups/:id/assets': audited('group.updated', anyone('write', group, assets)),

  'GET /v1/notifications/stream': { ...anyone('read'), takesQueryToken: true, staysOpen: true },
  'GET /v1/webhooks': keysOnly('read'),
  'GET /v1/webhooks/:id/deliveries': keysOnly('read'),
  'POST /v1/webhooks': audited('webhook.created', keysOnly('write')),
  'PATCH /v1/webhooks/:id': audited('webhook.updated', keysOnly('write')),
  'DELETE /v1/webhooks/:id': audited('webhook.deleted', keysOnly('write')),
  'POST /v1/webhooks/:id/deliveries/:deliveryId/replay': keysOnly('write'),

  'POST /v1/cloudinary/credentials': audited('key.created', keysOnly('manage')),
  'POST /v1_1/:slug/upload': foreign('upload'),
  'POST /v1_1/:slug/:resourceType/upload': foreign('upload'),
  'POST /v1_1/:slug/:resourceType/destroy': foreign('write'),
  'POST /v1_1/:slug/:resourceType/rename': foreign('write'),
  'POST /v1_1/:slug/:resourceType/explicit': foreign('write'),
  'POST /v1_1/:slug/:resourceType/tags': foreign('write'),
  'POST /v1_1/:slug/:resourceType/context': foreign('write'),
  'GET /v1_1/:slug/:resourceType/download': foreign('read'),
  'GET /v1_1/:slug/ping': foreign('any'),
  'GET /v1_1/:slug/usage': foreign('read'),
  'GET /v1_1/:slug/resources': foreign('read'),
  'GET /v1_1/:slug/resources/*': foreign('read'),
  'POST /v1_1/:slug/resources/*': foreign('write'),
  'DELETE /v1_1/:slug/resources/*': foreign('write'),
  'POST /v1_1/:slug/resources/search': foreign('read'),
  'POST /v1_1/:slug/resources/visual_search': foreign('read'),
  'GET /v1_1/:slug/tags/:resourceType': foreign('read'),
  'GET /v1_1/:slug/folders': foreign('read'),
  'GET /v1_1/:slug/folders/*': foreign('read'),
  'POST /v1_1/:slug/folders/*': foreign('write'),
  'DELETE /v1_1/:slug/folders/*': foreign('write'),
  'GET /v1_1/:slug/transformations': foreign('read'),
  'POST /v1_1/:slug/transformations': audited('transformation.created', foreign('write')),
  'PUT /v1_1/:slug/transformations': audited('transformation.updated', foreign('write')),
  'DELETE /v1_1/:slug/transformations': audited('transformation.deleted', foreign('write')),
  'GET /v1_1/:slug/upload_presets': foreign('manage'),
  'GET /v1_1/:slug/upload_presets/:name': foreign('manage'),
  'POST /v1_1/:slug/upload_presets': audited('preset.created', foreign('manage')),
  'PUT /v1_1/:slug/upload_presets/:name': audited('preset.updated', foreign('manage')),
  'DELETE /v1_1/:slug/upload_presets/:name': audited('preset.deleted', foreign('manage')),

  // Each tool is held to the rule of the route that it stands for.
  'POST /v1/mcp': anyone('any'),
  'POST /v1/a2a': anyone('any'),
};

/** `url` is the route's pattern. Fastify answers HEAD with the handler of GET. */
export const ruleFor = (method: string, url = ''): Rule | undefined =>
  policy[`${method} ${url}`] ?? (method === 'HEAD' ? policy[`GET ${url}`] : undefined);
