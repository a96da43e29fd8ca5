import { Redis } from 'ioredis';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { messageOf } from '../errors.js';
import { log } from '../logs/log.js';

export const keyPrefix = 'safelight';

export const retryStrategy = (attempt: number): number => Math.min(attempt * 100, 1000);

/** A connection that reconnects for ever, and fails a command rather than hold it through an outage. */
export function connectToValkey(url: string): Redis {
  const connection = new Redis(url, { retryStrategy, maxRetriesPerRequest: 1, commandTimeout: 3000 });
  return connection.on('error', (error: unknown) => log.debug(`Valkey: ${messageOf(error)}`));
}

/** Throws if Valkey is away, or may drop jobs when it is full. */
export async function checkValkey(url: string): Promise<string> {
  const connection = connectToValkey(url);
  const memory = await connection.info('memory').finally(() => connection.disconnect());
  const policy = /maxmemory_policy:(\S+)/.exec(memory)?.[1] ?? 'noeviction';
  if (policy !== 'noeviction') throw new Error(`its maxmemory-policy is ${policy}, and must be noeviction`);
  return 'answers, and evicts nothing';
}

/** Valkey, for what BullMQ does not do. */
@Injectable()
export class Valkey implements OnApplicationShutdown {
  readonly commands: Redis;

  constructor(settings: Settings) {
    this.commands = connectToValkey(settings.valkeyUrl);
  }

  onApplicationShutdown(): void {
    this.commands.disconnect();
  }
}
