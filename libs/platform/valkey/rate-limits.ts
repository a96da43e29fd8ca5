import { Injectable } from '@nestjs/common';
import { keyPrefix, Valkey } from './valkey.js';

const countInWindow = `
  local count = redis.call('INCR', KEYS[1])
  if count == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
  return {count, redis.call('TTL', KEYS[1])}`;

/** Counts that all replicas share. */
@Injectable()
export class RateLimits {
  constructor(private readonly valkey: Valkey) {}

  /** While Valkey is down, everything is allowed: a limit is not worth an outage. */
  async take(
    name: string,
    limit: number,
    windowSeconds: number,
  ): Promise<{ allowed: boolean; remaining: number; resetSeconds: number }> {
    const { commands } = this.valkey;
    const reply =
      commands.status === 'ready' &&
      (await commands.eval(countInWindow, 1, `${keyPrefix}:limits:${name}`, windowSeconds).catch(() => false));
    const [count, resetSeconds] = (reply || [0, windowSeconds]) as [number, number];
    return { allowed: count <= limit, remaining: Math.max(0, limit - count), resetSeconds: Math.max(1, resetSeconds) };
  }
}
