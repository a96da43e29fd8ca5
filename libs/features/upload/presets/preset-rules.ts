import type { FileLimits, IngestConfig } from '#assets';
import { assertAllowed, headBytes, provenTypeOf } from '#ingest';
import type { Caller, UploadRules } from '#tenants';
import type { Submission } from '../schemas.js';

/** Of a token's upload. An end user cannot turn the scan off, though a preset can. Nothing turns off moderation that is asked for. */
export function forcedConfig({ config = {}, types }: UploadRules = {}): Partial<IngestConfig> {
  const { content_moderation: isModerated, ...rest }: Partial<IngestConfig> = config;
  return { antivirus_scan: true, ...rest, ...(isModerated && { content_moderation: true }), allowedTypes: types };
}

/** A submission as its token's preset has it. */
export function withPreset(
  submission: Submission,
  { isToken, preset = {} }: Pick<Caller, 'isToken' | 'preset'>,
): Submission {
  if (!isToken) return submission;
  return {
    ...submission,
    tags: [...new Set([...(preset.tags ?? []), ...submission.tags])],
    metadata: { ...submission.metadata, ...preset.metadata },
    config: { ...submission.config, ...forcedConfig(preset) },
    requiresSignature: preset.requiresSignature || submission.requiresSignature,
  };
}

export const limitsOf = ({ preset }: Caller): FileLimits | undefined =>
  preset && { types: preset.types, maxBytes: preset.maxBytes };

export const maxBytesUnder = (limits: FileLimits | undefined, otherwise: number): number =>
  Math.min(otherwise, limits?.maxBytes ?? Infinity);

/** Passes a stream on, unless its first bytes show a type that is not allowed. */
export async function* ofAllowedType(
  source: AsyncIterable<Buffer>,
  types: string[] | undefined,
  claimed: string,
): AsyncIterable<Buffer> {
  if (!types) {
    yield* source;
    return;
  }
  const check = async (head: Buffer): Promise<Buffer> => {
    if (head.length > 0) assertAllowed(await provenTypeOf(head.subarray(0, headBytes), claimed), types);
    return head;
  };
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of source) {
    if (size >= headBytes) yield chunk;
    else {
      held.push(chunk);
      size += chunk.length;
      if (size >= headBytes) yield await check(Buffer.concat(held));
    }
  }
  if (size < headBytes) yield await check(Buffer.concat(held));
}
