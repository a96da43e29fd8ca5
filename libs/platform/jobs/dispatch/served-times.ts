import { Injectable } from '@nestjs/common';
import { keyPrefix, Valkey } from '#platform';
import type { QueueName } from '../catalog.js';

const keptSeconds = 86_400;

const keyOf = (queue: QueueName): string => `${keyPrefix}:turns:${queue}`;

/** When each tenant and each member last had a job of a queue dispatched. All dispatchers share it. */
@Injectable()
export class ServedTimes {
  constructor(private readonly valkey: Valkey) {}

  /** Zero for a name that has not been served. */
  async of(queue: QueueName, names: string[]): Promise<(name: string) => number> {
    const times = await this.valkey.commands.zmscore(keyOf(queue), names);
    const byName = new Map(names.map((name, index) => [name, Number(times[index] ?? 0)]));
    return (name) => byName.get(name) ?? 0;
  }

  async record(queue: QueueName, names: string[]): Promise<void> {
    const now = Date.now();
    await this.valkey.commands
      .pipeline()
      .zadd(keyOf(queue), ...names.flatMap((name) => [now, name]))
      .zremrangebyscore(keyOf(queue), 0, now - 1000 * keptSeconds)
      .expire(keyOf(queue), keptSeconds)
      .exec();
  }
}
