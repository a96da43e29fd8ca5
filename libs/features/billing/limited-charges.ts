import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, requester, type TenantId } from '#platform';
import { Ledger, payerKey, type Charge } from './ledger.js';

interface Waiting extends PromiseWithResolvers<void> {
  charge: Charge;
  /** It only asks whether there is room. */
  isTrial: boolean;
}

/**
 * Frequent small charges of tenants that have a limit. Those that arrive while one transaction runs share the next, so a
 * tenant takes one connection and one turn at its lock, however busy it is. Each charge is still judged exactly.
 */
@Injectable()
export class LimitedCharges {
  private readonly waiting = new Map<TenantId, Waiting[]>();
  private readonly hadRoom = new LRUCache<string, true>({ max: 1000, ttl: 1000 });

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
  ) {}

  /** Spares the work for a charge that would be refused. A payer whose last charge has just passed is not asked about. */
  async assertRoom(charge: Charge): Promise<void> {
    if (!this.hadRoom.has(payerKey(charge))) await this.enqueue(charge, true);
  }

  charge(charge: Charge): Promise<void> {
    return this.enqueue(charge, false);
  }

  private enqueue(charge: Charge, isTrial: boolean): Promise<void> {
    const entry = { charge, isTrial, ...Promise.withResolvers<undefined>() } as Waiting;
    const line = this.waiting.get(charge.tenant);
    if (line) line.push(entry);
    else void requester.detached(() => this.drain(charge.tenant, [entry]));
    return entry.promise;
  }

  private async drain(tenant: TenantId, line: Waiting[]): Promise<void> {
    this.waiting.set(tenant, line);
    while (line.length > 0) {
      // Trials come last, so that they take no room from charges.
      const batch = line.splice(0).sort((a, b) => Number(a.isTrial) - Number(b.isTrial));
      const verdicts = await this.settle(tenant, batch).catch((error: unknown) => batch.map(() => error));
      for (const [at, { charge, resolve, reject }] of batch.entries()) {
        const hasPassed = typeof verdicts[at] === 'number';
        if (hasPassed) resolve();
        else reject(verdicts[at]);
        // A repeat passes even where there is no room.
        this.hadRoom.set(payerKey(charge), hasPassed && verdicts[at] !== 0 ? true : undefined);
      }
    }
    this.waiting.delete(tenant);
  }

  private settle(tenant: TenantId, batch: Waiting[]): Promise<unknown[]> {
    return this.database.transaction(async (tx) => {
      const charges = batch.map(({ charge }) => charge);
      const verdicts = await this.ledger.judge(tx, tenant, charges);
      const passed = batch.flatMap(({ charge, isTrial }, at) =>
        !isTrial && typeof verdicts[at] === 'number' ? charge : [],
      );
      if (passed.length > 0) await this.ledger.enter(tx, passed);
      return verdicts;
    });
  }
}
