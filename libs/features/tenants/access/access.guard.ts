import { randomUUID } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Forbidden, narrowCors } from '#platform';
import { callerOf, type Caller } from '../caller.js';
import { assertScopes } from '../credentials/scopes.js';
import { Admission } from './admission.js';
import { Ownership } from './ownership.js';
import { ruleFor, type Reference, type Rule } from './policy.js';

export const assertScopeFor = (caller: Caller, { needs }: Rule): void =>
  assertScopes(caller, needs === 'any' || needs === 'admin' ? [] : [needs]);

export function assertOpenTo({ isToken }: Caller, { tokens }: Rule): void {
  if (isToken && !tokens) throw new Forbidden("This needs an API key. An end user's token cannot do it");
}

function ruleOf({ method, routeOptions: { url = '' } }: FastifyRequest): Rule {
  const rule = ruleFor(method, url);
  if (!rule) throw new Error(`${method} ${url} is not in the access policy`);
  return rule;
}

/** Holds every request to the policy, before its input is validated or its handler runs. `Admission` has checked its credential. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly ownership: Ownership,
    private readonly admission: Admission,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const rule = ruleOf(request);
    const caller = callerOf(request);
    if (caller) await this.authorize(reply, caller, rule);
    else if (!rule.isPublic && !rule.identifiesCaller && rule.needs !== 'admin')
      throw new Error('this request was admitted with no credential');
    return true;
  }

  /** For a route that `identifiesCaller`. Until this is called, the request has no caller for a handler to act as. */
  async admit(reply: FastifyReply, caller: Caller, isAnonymous: boolean): Promise<void> {
    const rule = ruleOf(reply.request);
    await this.admission.recognize(reply.request, caller, rule, isAnonymous);
    await this.authorize(reply, caller, rule);
  }

  private async authorize(reply: FastifyReply, caller: Caller, rule: Rule): Promise<void> {
    if (!narrowCors(reply, caller.allowedOrigins))
      throw new Forbidden("This origin is not among the organization's allowedOrigins");
    assertScopeFor(caller, rule);
    if (caller.confinedTo !== undefined)
      for (const reference of rule.references) await this.confine(reply.request, caller, reference);
    assertOpenTo(caller, rule);
  }

  /** In a list, another user's id is replaced by one that names nothing, so each route treats the two alike. */
  private async confine(request: FastifyRequest, caller: Caller, { kind, in: part, field }: Reference): Promise<void> {
    const holder = request[part] as Record<string, unknown>;
    const value = holder[field];
    if (typeof value === 'string') await this.ownership.assert(caller, kind, value);
    if (!Array.isArray(value)) return;
    const ids = value.filter((id) => typeof id === 'string');
    const own = await this.ownership.among(caller, kind, ids);
    holder[field] = value.map((id: unknown) => (typeof id === 'string' && !own.has(id) ? randomUUID() : id));
  }
}
