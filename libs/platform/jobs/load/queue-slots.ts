import { Injectable } from '@nestjs/common';
import { Valkey } from '#platform';
import { queueNames, type QueueName } from '../catalog.js';
import { readWorkers } from './keys.js';

/** The jobs that the live workers of each queue run at once. */
@Injectable()
export class QueueSlots {
  private known?: { byQueue: Map<QueueName, number>; until: number };

  constructor(private readonly valkey: Valkey) {}

  /** A queue with no worker gets one slot, whose job wakes its pool. */
  async count(): Promise<Map<QueueName, number>> {
    if (this.known && this.known.until > Date.now()) return this.known.byQueue;
    const workers = [...(await readWorkers(this.valkey.commands)).values()];
    const total = (queue: QueueName): number => workers.reduce((sum, { slots }) => sum + (slots[queue] ?? 0), 0);
    const byQueue = new Map(queueNames.map((queue) => [queue, Math.max(1, total(queue))]));
    this.known = { byQueue, until: Date.now() + 500 };
    return byQueue;
  }

  /** As last counted, which the dispatcher does every second. */
  lastCount(queue: QueueName): number {
    return this.known?.byQueue.get(queue) ?? 1;
  }
}
