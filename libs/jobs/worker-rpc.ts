import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { Relayed, Settings, Unavailable, within } from '#platform';
import type { RpcName, RpcMessage, RpcTypes, QueueName } from './catalog.js';
import { Queues } from './queues.js';
import { connectToValkey, keyPrefix } from './valkey.js';

export const maxCallRounds = 3;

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
  private listener?: Redis;
  private subscribed?: Promise<unknown>;

  constructor(
    private readonly settings: Settings,
    private readonly queues: Queues,
  ) {}

  async ask<Name extends RpcName>(
    queueName: QueueName,
    name: Name,
    input: RpcTypes[Name]['input'],
    seconds = 10,
  ): Promise<RpcTypes[Name]['output']> {
    const message: RpcMessage = { input, callId: randomUUID(), replyTo: this.replyTo, seconds };
    const answered = new Promise<RpcReply>((resolve) => this.waiting.set(message.callId, resolve));
    try {
      await this.queues.use(queueName, async (queue) => {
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

  /** A queue that is at work is busy, not dead, so it gets up to `maxCallRounds` times as long. */
  private async waitFor(reply: Promise<RpcReply>, queueName: QueueName, seconds: number): Promise<RpcReply> {
    for (let round = 1; ; round++) {
      try {
        return await within(
          seconds * 1000,
          `No worker of the "${queueName}" queue answered in ${round * seconds} s`,
          reply,
        );
      } catch (error) {
        if (round === maxCallRounds) throw error;
        if (!(await Promise.race([reply, this.isAtWork(queueName, seconds * 500)]))) throw error;
      }
    }
  }

  /** A worker that is loading a model holds the call, and has answered none yet. */
  private async isAtWork(queueName: QueueName, recentMs: number): Promise<boolean> {
    const held = await this.queues.use(queueName, (queue) => queue.getActiveCount());
    return held > 0 || Date.now() - (this.answeredAt.get(queueName) ?? 0) < recentMs;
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
