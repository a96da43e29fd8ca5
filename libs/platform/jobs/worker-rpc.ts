import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { connectToValkey, FairQueue, keyPrefix, Relayed, requester, Settings, Unavailable, within } from '#platform';
import { spareQueue, type QueueName, type RpcMessage, type RpcName, type RpcTypes } from './catalog.js';
import { QueueSlots } from './load/queue-slots.js';
import { Queues } from './queues.js';

export const maxCallRounds = 3;

/** Even while a pool is at zero, so that the operator sees more than one call waiting. */
const leastSlots = 4;

/** A picture gains nothing from a batch, and more of them at once would only make a newcomer wait. */
const costOf = (name: RpcName): number => (name === 'query.encodePicture' || name === 'query.rerank' ? 4 : 1);

export interface RpcReply {
  callId: string;
  output?: unknown;
  error?: string;
  /** Of a `Refusal`. */
  status?: number;
}

/** Asks a worker a question through its queue, and hears the answer on a channel of this process. */
@Injectable()
export class WorkerRpc implements OnApplicationShutdown {
  private readonly replyTo = `${keyPrefix}:replies:${randomUUID()}`;
  private readonly waiting = new Map<string, (reply: RpcReply) => void>();
  private readonly answeredAt = new Map<QueueName, number>();
  private readonly lines = new Map<QueueName, FairQueue>();
  private readonly silence = new Map<QueueName, { at: number; error: unknown }>();
  private listener?: Redis;
  private subscribed?: Promise<unknown>;

  constructor(
    private readonly settings: Settings,
    private readonly queues: Queues,
    private readonly slots: QueueSlots,
  ) {}

  /** Only about as many calls go to Valkey as the workers can answer. The others wait here, where they can take turns and be dropped. */
  async ask<Name extends RpcName>(
    queueName: QueueName,
    name: Name,
    input: RpcTypes[Name]['input'],
    seconds = 10,
  ): Promise<RpcTypes[Name]['output']> {
    const askedAt = performance.now();
    using turn = await this.lineOf(queueName).take(costOf(name));
    // Each call in the line would otherwise wait out the whole time again.
    const silence = this.silence.get(queueName);
    if (silence && silence.at > askedAt) throw silence.error;

    const party = requester.party();
    const message: RpcMessage = { input, callId: randomUUID(), replyTo: this.replyTo, seconds, party };
    const answered = new Promise<RpcReply>((resolve) => this.waiting.set(message.callId, resolve));
    try {
      await this.queues.use(turn.isFirst ? spareQueue(queueName) : queueName, async (queue) => {
        await this.subscribe();
        await queue.add(name, message);
      });
      const { output, error, status } = await this.waitFor(answered, queueName, seconds);
      this.answeredAt.set(queueName, Date.now());
      if (status) throw new Relayed(status, error ?? '');
      if (error !== undefined) throw new Unavailable(`A worker of the "${queueName}" queue failed: ${error}`);
      return output as RpcTypes[Name]['output'];
    } finally {
      this.waiting.delete(message.callId);
    }
  }

  onApplicationShutdown(): void {
    this.listener?.disconnect();
  }

  private lineOf(queue: QueueName): FairQueue {
    const line =
      this.lines.get(queue) ??
      new FairQueue({ resource: `${queue} workers`, capacity: leastSlots, spare: 4, share: { held: 1 } });
    this.lines.set(queue, line);
    // Twice the slots, so that a worker's next batch is waiting when it ends one.
    line.resize(Math.max(leastSlots, 2 * this.slots.lastCount(queue)));
    return line;
  }

  /** A queue that is at work is busy, not dead, so it gets up to `maxCallRounds` times as long. */
  private async waitFor(reply: Promise<RpcReply>, queueName: QueueName, seconds: number): Promise<RpcReply> {
    for (let round = 1; ; round++) {
      try {
        const message = `No worker of the "${queueName}" queue answered in ${round * seconds} s`;
        return await within(seconds * 1000, message, reply);
      } catch (error) {
        if (round === maxCallRounds) throw error;
        if (await Promise.race([reply, this.isAtWork(queueName, seconds * 500)])) continue;
        this.silence.set(queueName, { at: performance.now(), error });
        throw error;
      }
    }
  }

  /** A worker that is loading a model holds the call, and has answered none yet. */
  private async isAtWork(queueName: QueueName, recentMs: number): Promise<boolean> {
    const held = await Promise.all(
      [queueName, spareQueue(queueName)].map((name) => this.queues.use(name, (queue) => queue.getActiveCount())),
    );
    return held.some((count) => count > 0) || Date.now() - (this.answeredAt.get(queueName) ?? 0) < recentMs;
  }

  private subscribe(): Promise<unknown> {
    this.listener ??= connectToValkey(this.settings.valkeyUrl)
      .on('close', () => (this.subscribed = undefined))
      .on('message', (_, message) => {
        const reply = JSON.parse(message) as RpcReply;
        this.waiting.get(reply.callId)?.(reply);
      });
    return (this.subscribed ??= this.listener.subscribe(this.replyTo).catch((error: unknown) => {
      this.subscribed = undefined;
      throw error;
    }));
  }
}
