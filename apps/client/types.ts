import type { components, paths } from './schema.js';

type Json<Part> = Part extends { content: { 'application/json': infer Value } } ? Value : never;
type Post<Path extends keyof paths> = NonNullable<paths[Path]['post']>;
type BodyOf<Operation extends { requestBody?: unknown }> = Json<NonNullable<Operation['requestBody']>>;

export type Asset = components['schemas']['Asset'];
export type AssetPatch = BodyOf<paths['/v1/assets/{id}']['patch']>;
export type ListQuery = NonNullable<paths['/v1/assets']['get']['parameters']['query']>;
export type AssetList = Json<paths['/v1/assets']['get']['responses'][200]>;
export type SearchInput = BodyOf<Post<'/v1/search'>> & { page?: number; limit?: number };
export type SearchResults = Json<Post<'/v1/search'>['responses'][200]>;
export type TokenInput = BodyOf<Post<'/v1/tokens'>>;
export type Token = Json<Post<'/v1/tokens'>['responses'][201]>;
export type Uploaded = Json<Post<'/v1/assets'>['responses'][201]>;
export type UploadFields = Pick<
  BodyOf<Post<'/v1/assets'>>,
  'path' | 'overwrite' | 'tags' | 'metadata' | 'config' | 'requiresSignature' | 'deduplicate'
>;
export type Merged = Json<Post<'/v1/assets/merge'>['responses'][200]>;

/** Such as `{ w: 600, fmt: 'auto' }`. The manual lists them all. */
export type RenderParameters = {
  [Name in keyof NonNullable<paths['/v1/assets/{id}/render']['get']['parameters']['query']>]?:
    string | number | boolean | object;
};

/** A record, or the answer to an upload. */
export interface Deliverable {
  id: string;
  url: string | null;
  version?: number;
}

/** The organization's `slug` at the deployment's delivery address, or else one of its own hosts. */
export type PathBase = { cdnUrl: string; slug: string } | { origin: string };

export interface WebhookEvent {
  event: string;
  timestamp: string;
  data: Record<string, unknown>;
}
