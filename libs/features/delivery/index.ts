export {
  DeliveryAuthorizer,
  type Authorization,
  type DeliveryRequest,
  type Translation,
} from './access/delivery-authorizer.js';
export { sign, type Verdict } from './access/signature.js';
export { DeliveryModule } from './delivery.module.js';
export { Downloads } from './downloads/downloads.js';
export { IncomingDelivery } from './access/incoming-delivery.js';
export { LinkGate } from './links/link-gate.js';
export { edgePath } from './links/own-urls.js';
export { Redirects } from './links/redirects.js';
export { deliveryMigrations } from './migrations.js';
export { editsFor } from './parameters/plan.js';
export { parseRequest, type Pairs, type RenderRequest } from './parameters/request.js';
export type { Outline, Tailoring } from './parameters/tailoring.js';
export { colour as colourSchema, text as textSchema } from './parameters/values.js';
export { digestOfAsset } from './render/digest.js';
export { RenderPool } from './render/render-pool.js';
export { accessTtlMs, CachedAccessLookup } from './serve/cached-access-lookup.js';
export { cachingHeaders, downloadName } from './serve/headers.js';
export { MediaDelivery, type VideoRequest } from './serve/media-delivery.js';
export { SourceDelivery, type Freshness, type PathRequest } from './serve/source-delivery.js';
export { deliveryTables } from './tables.js';
