import type { FastifyInstance } from 'fastify';
import type { Settings } from '#platform';
import { callerOf } from '#tenants';
import { spent } from './ledger.js';
import { formatCost } from './prices.js';

/** Adds `cost` to every JSON object that the operational API sends. An error always costs nothing. */
export function decorateWithCost(server: FastifyInstance, settings: Settings): void {
  if (!settings.showCost) return;
  server.addHook('preSerialization', (request, reply, body: unknown, done) => {
    const failed = reply.statusCode >= 300;
    const isObject = typeof body === 'object' && body !== null && !Array.isArray(body);
    if (!isObject || !(failed || request.url.startsWith('/v1/'))) return done(null, body);
    const caller = callerOf(request);
    if (caller && !caller.showCost) return done(null, body);
    done(null, { ...body, cost: formatCost((caller && !failed ? spent.get(caller) : 0) ?? 0) });
  });
}
