import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { messageOf } from '../errors.js';
import { log } from '../logs/log.js';
import { checkRelease } from '../runtime/oldest-releases.js';

export const keyPrefix = 'safelight';

/** Those that mean the same to ioredis and to BullMQ, whose types differ. */
interface ValkeyOptions {
  url: string;
  retryStrategy: (attempt: number) => number;
  reconnectOnError: (error: Error) => boolean;
  socketTimeout: number;
  keepAlive: number;
  tls?: { servername: string };
}

/** What every connection needs, BullMQ's too, to come back after an outage or a failover. */
export function valkeyOptions(url: string): ValkeyOptions {
  const { protocol, hostname } = new URL(url);
  return {
    url,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
    // A former primary keeps its connections, and refuses writes on them.
    reconnectOnError: ({ message }) => /\b(READONLY|UNBLOCKED)\b/.test(message),
    // Or it vanishes without closing them. BullMQ's longest blocking command takes 10 s.
    socketTimeout: 15_000,
    keepAlive: 10_000,
    // Providers that share one address tell their servers apart by this name.
    tls: protocol === 'rediss:' && !isIP(hostname.replace(/^\[|\]$/g, '')) ? { servername: hostname } : undefined,
  };
}

/** A connection that reconnects for ever, and fails a command rather than hold it through an outage. */
export function connectToValkey(url: string): Redis {
  const connection = new Redis(url, { ...valkeyOptions(url), maxRetriesPerRequest: 1, commandTimeout: 3000 });
  return connection.on('error', (error: unknown) => log.debug(`Valkey: ${messageOf(error)}`));
}

/** Throws if Valkey is away or too old, or may drop jobs when it is full. */
export async function checkValkey(url: string): Promise<string> {
  const connection = connectToValkey(url);
  const info = await connection.info().finally(() => connection.disconnect());
  const field = (name: string): string | undefined => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  const release = checkRelease('Redis', field('redis_version') ?? 'unknown');
  const policy = field('maxmemory_policy') ?? 'noeviction';
  if (policy !== 'noeviction') throw new Error(`its maxmemory-policy is ${policy}, and must be noeviction`);
  return `release ${field('valkey_version') ?? release}, which evicts nothing`;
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
