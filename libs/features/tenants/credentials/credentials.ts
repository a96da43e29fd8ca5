import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { BadInput, Forbidden, futureTime, NotFound, plainText, type Acknowledgement } from '#platform';
import type { Caller } from '../caller.js';
import type { Tenant } from '../tenants.js';
import { ApiKeys, type KeyOptions } from './api-keys.js';
import { maxUserIdLength } from './authenticator.js';
import { PresetRepository } from './preset.repository.js';
import { allScopes, assertScopes, defaultScopes, type Scope } from './scopes.js';

const scopes = z.array(z.enum(allScopes)).overwrite((given) => allScopes.filter((scope) => given.includes(scope)));
const time = z.iso.datetime();

export const keyInputSchema = z.object({
  name: plainText.min(1).max(200).default('default'),
  scopes: scopes
    .min(1, 'must name at least one scope')
    .optional()
    .describe('Default: `read`, `upload` and `write`. Never more than the caller has.'),
  expiresAt: futureTime.nullish().describe('Default: never.'),
});
export const createdKeySchema = z.object({
  id: z.uuid(),
  name: z.string(),
  apiKey: z.string().describe('Shown only this once.'),
  scopes,
  expiresAt: time.nullable(),
});
export const keysSchema = z.object({
  keys: z.array(
    createdKeySchema.omit({ apiKey: true }).extend({
      prefix: z.string().describe("The key's first characters."),
      createdAt: time,
      lastUsedAt: time.nullable().describe('To within a minute. A use of one of its tokens counts.'),
    }),
  ),
});
export const tokenInputSchema = z.object({
  userId: plainText
    .min(1)
    .max(maxUserIdLength)
    .refine((id) => id !== 'system', 'must name an end user, and `system` is none'),
  scopes: z.array(z.enum(allScopes)).min(1).optional().describe('Default: `read` and `upload`. Never `manage`.'),
  expiresIn: z.int().min(1).max(86_400).default(3600).describe('Seconds.'),
  preset: plainText.max(200).optional().describe('The name or the id of an upload preset.'),
});
export const tokenSchema = z.object({ token: z.string(), expiresAt: time, scopes });

export type KeyInput = z.output<typeof keyInputSchema>;
export type CreatedKey = z.output<typeof createdKeySchema>;
export type TokenInput = z.output<typeof tokenInputSchema>;

export const keyNotFound = (): NotFound => new NotFound('Key not found');

/** What was asked for, which the maker must have; or else as many of the usual ones as the maker has. */
function granted(maker: { scopes: readonly Scope[] }, asked: Scope[] | undefined, usual: Scope[]): Scope[] {
  const shared = usual.filter((scope) => maker.scopes.includes(scope));
  const chosen = asked ?? (shared.length > 0 ? shared : usual);
  assertScopes(maker, chosen);
  return chosen;
}

/** Keys and tokens, as a tenant makes them over REST. */
@Injectable()
export class Credentials {
  constructor(
    private readonly keys: ApiKeys,
    private readonly presets: PresetRepository,
  ) {}

  async createKey(
    tenant: Pick<Tenant, 'id' | 'orgId'>,
    maker: { scopes: readonly Scope[] },
    { name, expiresAt = null, ...input }: KeyInput,
    options: Pick<KeyOptions, 'prefix' | 'session'> = {},
  ): Promise<CreatedKey> {
    const given = granted(maker, input.scopes, defaultScopes);
    const { keyId: id, apiKey } = await this.keys.issue(tenant, name, { ...options, scopes: given, expiresAt });
    return { id, name, apiKey, scopes: given, expiresAt };
  }

  async listKeys({ tenant }: Caller): Promise<z.output<typeof keysSchema>> {
    const live = (await this.keys.list({ id: tenant })).filter(({ revokedAt }) => !revokedAt);
    return {
      keys: live.map((key) => ({
        id: key.keyId,
        name: key.keyName,
        prefix: key.prefix,
        scopes: key.scopes,
        createdAt: key.createdAt.toISOString(),
        expiresAt: key.expiresAt?.toISOString() ?? null,
        lastUsedAt: key.lastUsedAt?.toISOString() ?? null,
      })),
    };
  }

  async revokeKey(caller: Caller, id: string): Promise<Acknowledgement> {
    if (!(await this.listKeys(caller)).keys.some((key) => key.id === id)) throw keyNotFound();
    await this.keys.revoke(id);
    return { id, message: 'Key revoked' };
  }

  async createToken(
    caller: Caller,
    { userId, expiresIn, preset, ...input }: TokenInput,
  ): Promise<z.output<typeof tokenSchema>> {
    const { tenant, keyId } = caller;
    if (!keyId) throw new Forbidden('Only an API key can make a token');
    if (input.scopes?.includes('manage')) throw new BadInput('scopes: a token cannot have the scope "manage"');
    if (caller.personal && userId !== caller.userId)
      throw new BadInput(`userId: a personal key has only one user, ${caller.userId}`);
    const presetId = preset === undefined ? undefined : (await this.presets.find(tenant, preset))?.id;
    if (preset !== undefined && !presetId) throw new BadInput(`preset: no upload preset has the name or id ${preset}`);
    const given = granted(caller, input.scopes, ['read', 'upload']);
    const expiresAt = new Date(Date.now() + expiresIn * 1000);
    const token = await this.keys.issueToken(tenant, keyId, { userId, scopes: given, presetId, expiresAt });
    return { token, expiresAt: expiresAt.toISOString(), scopes: given };
  }
}
