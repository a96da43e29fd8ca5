import { randomUUID } from 'node:crypto';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Forbidden, narrowCors } from '#platform';
import { assertScopes, Authenticator, callers, type Caller } from '#tenancy';
import { Ownership } from './ownership.js';
import { ruleFor, type Reference, type Rule } from './policy.js';

export const assertScopeFor = (caller: Caller, { needs }: Rule): void =>
  assertScopes(caller, needs === 'any' || needs === 'admin' ? [] : [needs]);

export function assertOpenTo({ isToken }: Caller, { tokens }: Rule): void {
  if (isToken && !tokens) throw new Forbidden("This needs an API key. An end user's token cannot do it");
}

/** Holds every request to the policy, before its input is parsed or its handler runs. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly ownership: Ownership,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const rule = ruleFor(request.method, request.routeOptions.url);
    if (!rule) throw new Error(`${request.method} ${request.routeOptions.url ?? ''} is not in the access policy`);
    if (rule.needs === 'admin') this.authenticator.assertAdmin(request);
    else if (request.headers.authorization || !rule.isPublic) await this.admit(request, reply, rule);
    return true;
  }

  private async admit(request: FastifyRequest, reply: FastifyReply, rule: Rule): Promise<void> {
    const caller = await this.authenticator.identify(request, rule.takesQueryToken === true);
    callers.set(request, caller);
    if (!narrowCors(reply, caller.allowedOrigins))
      throw new Forbidden("This origin is not among the organization's allowedOrigins");
    assertScopeFor(caller, rule);
    if (caller.confinedTo !== undefined)
      for (const reference of rule.references) await this.confine(request, caller, reference);
    assertOpenTo(caller, rule);
  }

  /** In a list, another user's id is replaced by one that names nothing, so each route treats the two alike. */
  private async confine(request: FastifyRequest, caller: Caller, { kind, in: part, field }: Reference): Promise<void> {
    const holder = request[part] as Record<string, unknown>;
    const value = holder[field];
    if (typeof value === 'string') await this.ownership.assert(caller, kind, value);
    if (!Array.isArray(value)) return;
    const own = await this.ownership.among(
      caller,
      kind,
      value.filter((id) => typeof id === 'string'),
    );
    holder[field] = value.map((id: unknown) => (typeof id === 'string' && !own.has(id) ? randomUUID() : id));
  }
}
