import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { connectToValkey, keyOf, keyPrefix, requester, Settings, urgency, Valkey, type Party } from '#platform';
import { ExpressAllowance } from './express-allowance.js';
import { PauseBudget } from './pause-budget.js';

/** An express job that takes longer is a long recording or the like, and goes on as bulk work. */
const urgentMs = 6000;
/** Long enough for the job that follows to start. */
const handoverMs = 100;

/** Pauses the bulk work of every process on this host, between its steps, while an express job or a call runs on one of them. */
@Injectable()
export class Preemption implements OnApplicationShutdown {
  private readonly channel = `${keyPrefix}:express:${hostname()}`;
  private readonly allowance = new ExpressAllowance();
  private readonly urgentParties = new LRUCache<string, true>({ max: 100, ttl: urgentMs });
  /** Every process hears each announcement, so a party's jobs that overlap and begin within a second share one. */
  private readonly groups = new LRUCache<string, { id: string; running: number }>({ max: 100, ttl: 1000 });
  private readonly listener?: Redis;

  constructor(
    settings: Settings,
    private readonly valkey: Valkey,
  ) {
    // A pause would leave a GPU idle, and going first in each batch is enough there.
    if (settings.device !== 'cpu') return;
    const listener = connectToValkey(settings.valkeyUrl);
    const budget = new PauseBudget();
    this.listener = listener
      .on('ready', () => void listener.subscribe(this.channel).catch(() => undefined))
      .on('message', (_, message) => {
        const [job, ms, party] = JSON.parse(message) as [string, number, string];
        this.urgentParties.set(party, true, { ttl: ms });
        urgency.pauseBulkUntil(budget.note(job, ms, performance.now()));
      });
  }

  /** Whether an express job of this party may pause the others. */
  allows(party: Party): boolean {
    return this.allowance.take(keyOf(party), performance.now());
  }

  /** An import's uploads are bulk work too, and pause for other parties. Any other has the cores cleared for its first job. */
  async beforeUpload(): Promise<void> {
    const party = requester.party();
    if (this.allows(party)) this.announce(keyOf(party), handoverMs);
    else await urgency.yield(() => this.urgentParties.keys().every((urgent) => urgent === keyOf(party)));
  }

  async runExpress<Result>(work: () => Promise<Result>): Promise<Result> {
    const party = keyOf(requester.party());
    const group = this.groups.get(party) ?? { id: randomUUID(), running: 0 };
    group.running++;
    if (group.running === 1) {
      this.groups.set(party, group);
      this.announce(group.id, urgentMs);
    }
    return urgency.runFor(urgentMs, work).finally(() => {
      group.running--;
      if (group.running === 0) this.announce(group.id, handoverMs);
    });
  }

  onApplicationShutdown(): void {
    this.listener?.disconnect();
  }

  /** Without Valkey nothing pauses, which only costs time. */
  private announce(job: string, ms: number): void {
    const party = keyOf(requester.party());
    this.valkey.commands.publish(this.channel, JSON.stringify([job, ms, party])).catch(() => undefined);
  }
}
