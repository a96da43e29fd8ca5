import { z } from 'zod';
import { BadInput, plainText, type Settings } from '#platform';

export const tagsSchema = z
  .array(plainText)
  .overwrite((tags) => [...new Set(tags.map((tag) => tag.trim()).filter(Boolean))]);

export const fileNameSchema = plainText.min(1).max(1024);

export const metadataSchema = z.record(z.string(), z.unknown()).describe('Any JSON object.');

/** Key by key. A key that is set to null is removed. */
export function mergeMetadata(known: Record<string, unknown>, patch: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries({ ...known, ...patch }).filter(([key]) => patch[key] !== null));
}

type Limits = Pick<Settings, 'maxTags' | 'maxTagLength' | 'maxMetadataBytes' | 'maxMetadataDepth'>;

/** Holds what a tenant writes on an asset to the deployment's limits. */
export function checkAnnotations(
  { tags = [], metadata = {} }: { tags?: string[]; metadata?: object },
  limits: Limits,
): void {
  if (tags.length > limits.maxTags) throw new BadInput(`tags: the limit is ${limits.maxTags} tags, got ${tags.length}`);
  const long = tags.map((tag) => Array.from(tag).length).find((length) => length > limits.maxTagLength);
  if (long) throw new BadInput(`tags: the limit is ${limits.maxTagLength} characters in a tag, got ${long}`);
  checkJson('metadata', metadata, limits);
}

/** For any free-form object of a tenant's. */
export function checkJson(field: string, object: object, limits: Limits): void {
  const visit = (value: unknown, depth: number): void => {
    if (typeof value === 'string' && !plainText.safeParse(value).success) {
      throw new BadInput(`${field}: must be Unicode text without NUL characters`);
    }
    if (typeof value !== 'object' || value === null) return;
    if (depth > limits.maxMetadataDepth) throw new BadInput(`${field}: the limit is ${limits.maxMetadataDepth} levels`);
    for (const item of Object.entries(value).flat()) visit(item, depth + 1);
  };
  visit(object, 1);
  const bytes = Buffer.byteLength(JSON.stringify(object));
  if (bytes > limits.maxMetadataBytes)
    throw new BadInput(`${field}: the limit is ${limits.maxMetadataBytes} bytes, got ${bytes}`);
}
