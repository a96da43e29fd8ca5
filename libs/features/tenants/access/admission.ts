import { hash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { endUserParty, Exchange, FairQueue, isProbe, PartyQuota, Settings, visitorOf, type Party } from '#platform';
import { callers, type Caller } from '../caller.js';
import { Authenticator } from '../credentials/authenticator.js';
import { ruleFor, type Rule } from './policy.js';

/** What a request's sender is remembered by: its credential with its end user, and failing that, its credential. */
const namesOf = ({ authorization, 'x-external-user-id': user = '' }: IncomingHttpHeaders): string[] =>
  authorization ? [`${authorization}\n${user.toString()}`, authorization].map((name) => hash('sha256', name)) : [];

/** Lets each request in when it is its party's turn, and finds who it is from before any of its body is read. */
@Injectable()
export class Admission {
  private readonly open: PartyQuota;
  /** A turn lasts one round of the event loop, so no party's new requests can make that round long. */
  private readonly eventLoop = new FairQueue({ resource: 'event loop', capacity: 8, spare: 2, share: { held: 1 } });
  /** Bounds the memory of a token's answers, which its client may never read. */
  private readonly working: FairQueue;
  /** Whose each recent credential was. It decides only which line a request waits in. */
  private readonly parties = new LRUCache<string, Party>({ max: 10_000 });
  /** Ends a request's count among the open ones of the party that it was first taken for. */
  private readonly uncounts = new WeakMap<FastifyRequest, () => void>();

  constructor(
    { maxOpenRequests, tokenConcurrency }: Settings,
    private readonly authenticator: Authenticator,
    { httpAdapter }: HttpAdapterHost,
  ) {
    const refusal = `You have ${maxOpenRequests} requests open already. Send fewer at once`;
    this.open = new PartyQuota('open requests', maxOpenRequests, refusal);
    const maxHeld = (): number => tokenConcurrency;
    this.working = new FairQueue({ resource: 'token concurrency', capacity: Infinity, maxHeld });
    httpAdapter.getInstance<FastifyInstance>().addHook('onRequest', (request) => this.admit(request));
  }

  private async admit(request: FastifyRequest): Promise<void> {
    const { method, routeOptions, headers } = request;
    if (isProbe(routeOptions.url)) return;
    const exchange = Exchange.of(request);
    const names = namesOf(headers);
    exchange.party = names.map((name) => this.parties.get(name)).find(Boolean) ?? exchange.party;
    this.uncounts.set(request, exchange.hold(this.open.take(exchange.party)));
    const turn = await this.eventLoop.take();
    setImmediate(() => turn[Symbol.dispose]());

    const rule = ruleFor(method, routeOptions.url);
    exchange.onlyReads = rule?.needs === 'read';
    if (rule?.needs === 'admin') this.authenticator.assertAdmin(request);
    if (!rule || rule.needs === 'admin' || rule.identifiesCaller || (rule.isPublic && !headers.authorization)) return;
    await this.recognize(request, await this.authenticator.identify(request, rule.takesQueryToken === true), rule);
  }

  /** From here on the request is this caller's, and waits as its party. One that a stranger may make stays a visitor's. */
  async recognize(request: FastifyRequest, caller: Caller, rule: Rule, isAnonymous = false): Promise<void> {
    const exchange = Exchange.of(request);
    callers.set(request, caller);
    exchange.party = isAnonymous
      ? visitorOf(caller.tenant, exchange.party)
      : endUserParty(caller.tenant, caller.userId, caller.isToken ?? caller.keyId === null);
    for (const name of namesOf(request.headers)) this.parties.set(name, exchange.party);
    this.uncounts.get(request)?.();
    exchange.hold(this.open.take(exchange.party));
    if (exchange.party.isBounded && !rule.staysOpen && !rule.isPublic) exchange.hold(await this.working.take());
  }
}
