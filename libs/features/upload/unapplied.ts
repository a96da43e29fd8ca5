import { isDeepStrictEqual } from 'node:util';
import { ingestConfigSchema, type Asset } from '#assets';
import type { Submission } from './schemas.js';

/** `priority` is only about the upload's own jobs, and the expiry is applied. */
const { priority, expires_at, ...usualConfig } = { render_on_upload: undefined, ...ingestConfigSchema.parse({}) };

/** The warnings of an upload that is answered with an existing asset: what it gave that the asset does not have. */
export function unappliedWarnings(
  { config, metadata, tags }: Pick<Submission, 'config' | 'metadata' | 'tags'>,
  asset: Pick<Asset, 'config' | 'metadata' | 'tags'>,
): string[] {
  // A flag that is off by default was probably not given at all.
  const flags = (Object.keys(usualConfig) as (keyof typeof usualConfig)[]).filter(
    (flag) => config[flag] !== asset.config[flag] && (Boolean(config[flag]) || config[flag] !== usualConfig[flag]),
  );
  const keys = Object.keys(metadata).filter((key) => !isDeepStrictEqual(metadata[key], asset.metadata[key]));
  return [
    ...flags.map((flag) => `config.${flag}`),
    ...keys.map((key) => `metadata.${key}`),
    ...tags.filter((tag) => !asset.tags.includes(tag)).map((tag) => `tags.${tag}`),
  ].map((field) => `${field}: was not applied, as the asset exists already`);
}
