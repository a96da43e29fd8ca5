import type { Redis } from 'ioredis';
import { keyPrefix } from '#platform';
import type { QueueName } from '../catalog.js';

/** Seconds a unit, by job name. */
export const durationsKey = `${keyPrefix}:durations`;

/** A `WorkerReport` by pod name. */
export const workersKey = `${keyPrefix}:workers`;

/** A `BacklogSummary`, as JSON. */
export const backlogKey = `${keyPrefix}:backlog`;

export interface WorkerReport {
  at: number;
  jobs: number;
  renders: number;
  /** How many jobs of each queue it runs at once. */
  slots: Partial<Record<QueueName, number>>;
  device?: string;
  /** The services that it cannot reach, such as `clamd`. */
  unreachable?: string[];
}

/** The jobs that wait in PostgreSQL. `units` is the mean of a group, and `since` the time of its oldest. */
export type BacklogSummary = { queue: QueueName; name: string; count: number; units: number; since: number }[];

const reportLifeMs = 30_000;

/** The reports of live workers, by name. Those of workers that have gone silent are removed. */
export async function readWorkers(valkey: Redis, now = Date.now()): Promise<Map<string, WorkerReport>> {
  const all = Object.entries(await valkey.hgetall(workersKey));
  const workers = new Map(all.map(([name, report]) => [name, JSON.parse(report) as WorkerReport]));
  const gone = [...workers].filter(([, { at }]) => now - at > reportLifeMs).map(([name]) => name);
  if (gone.length > 0) await valkey.hdel(workersKey, ...gone);
  for (const name of gone) workers.delete(name);
  return workers;
}
