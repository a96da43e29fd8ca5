import type { FastifyRequest } from 'fastify';
import { createParamDecorator } from '@nestjs/common';
import { sql, Unauthorized, type Sql, type TenantId } from '#platform';
import type { Scope } from './credentials/scopes.js';

/** Who a request acts as. */
export interface Caller {
  tenant: TenantId;
  orgId: string;
  slug: string;
  /** The end user of an organization (`system` if none is named), or the owner of a personal key. */
  userId: string;
  personal: boolean;
  /** Null, with no name, for an identity provider's token. */
  keyId: string | null;
  keyName?: string;
  showCost: boolean;
  scopes: Scope[];
  /** When its request began, in milliseconds. */
  admittedAt: number;
  /** An end user's token, or an agent's session, reaches only this end user's assets. */
  confinedTo?: string;
  /** It is an end user's token, which is in that user's own hands. */
  isToken?: true;
  preset?: UploadRules;
  allowedOrigins?: string[] | null;
  /** Its uploads are matched only with the same end user's files. */
  deduplicatesByUser?: boolean;
}

/** What an upload preset lays down. */
export interface UploadRules {
  types?: string[];
  maxBytes?: number;
  tags?: string[];
  metadata?: Record<string, unknown>;
  config?: object;
  requiresSignature?: boolean;
  folder?: string;
}

/** A condition that keeps rows to those that a caller may see, by the column that names their owner. */
export const ownedBy = ({ confinedTo }: Pick<Caller, 'confinedTo'>, column = sql`user_id`): Sql =>
  confinedTo === undefined ? sql`true` : sql`${column} = ${confinedTo}`;

export const callers = new WeakMap<FastifyRequest, Caller>();

export function callerOf(request: FastifyRequest): Caller | undefined {
  return callers.get(request);
}

export const Caller = createParamDecorator((_, context): Caller => {
  const caller = callerOf(context.switchToHttp().getRequest());
  if (!caller) throw new Unauthorized('This route needs a credential');
  return caller;
});
