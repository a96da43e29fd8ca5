import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { connectToValkey, keyPrefix, valkeyOptions } from '#platform';
import {
  bullQueueNames,
  queueNames,
  spareQueue,
  type BullQueueName,
  type JobMessage,
  type QueueName,
} from '../catalog.js';
import { backlogKey, durationsKey, readWorkers, type BacklogSummary, type WorkerReport } from './keys.js';

/** Jobs like this one: `count` is above 1 where the queue is too long to read whole. */
export interface Work {
  /** The estimate of what is left of one job. */
  seconds: number;
  count: number;
  active: boolean;
}

export interface QueueLoad {
  paused: boolean;
  /** Jobs that have not started, in Valkey and in PostgreSQL. */
  waiting: number;
  active: number;
  oldestWaitSeconds: number;
  work: Work[];
}

export interface Load {
  queues: Record<QueueName, QueueLoad>;
  workers: Map<string, WorkerReport>;
}

/** Valkey holds about as many jobs as can run, so a sample is nearly always the whole. */
const sampleSize = 200;
/** Until a job of its name has been timed. */
const assumedSecondsPerUnit = 1;
/** In the order in which a job passes through them, so that one which moves on during a reading is still seen. */
const states = ['delayed', 'prioritized', 'waiting', 'active'] as const;

/** A job in Valkey, which stands for `count` of them. */
interface Sample {
  name: string;
  units: number;
  count: number;
  active: boolean;
  /** When it began, or else when it was added. */
  since: number;
}

/** Reads how much work there is, for the operator. */
export class LoadReader {
  private readonly commands: Redis;
  private readonly queues: Record<BullQueueName, Queue>;
  private readonly events: QueueEvents[];

  /** `onNewWork` is called as soon as a job is added to any queue. */
  constructor(url: string, onNewWork: () => void) {
    this.commands = connectToValkey(url);
    // BullMQ would remember a failure of its first commands for good, and Valkey may not be up yet.
    const options = { prefix: keyPrefix, skipVersionCheck: true, skipWaitingForReady: true };
    // `read` reports an outage.
    const ignore = (): void => undefined;
    const open = (name: BullQueueName): Queue =>
      new Queue(name, { ...options, connection: this.commands, skipMetasUpdate: true }).on('error', ignore);
    this.queues = Object.fromEntries(bullQueueNames.map((name) => [name, open(name)])) as typeof this.queues;
    this.events = bullQueueNames.map((name) =>
      new QueueEvents(name, { ...options, connection: valkeyOptions(url) })
        .on('waiting', onNewWork)
        .on('resumed', onNewWork)
        .on('error', ignore),
    );
  }

  async read(now = Date.now()): Promise<Load> {
    const [durations, workers, summary] = await Promise.all([
      this.commands.hgetall(durationsKey),
      readWorkers(this.commands, now),
      this.commands.get(backlogKey),
    ]);
    const backlog = JSON.parse(summary ?? '[]') as BacklogSummary;
    const loads = queueNames.map(async (name) => {
      const [paused, own, spare] = await Promise.all([
        this.queues[name].isPaused(),
        sample(this.queues[name], now),
        sample(this.queues[spareQueue(name)], now),
      ]);
      const inPostgres = backlog.filter(({ queue }) => queue === name).map((group) => ({ ...group, active: false }));
      return [name, summarize(paused, [...own, ...spare, ...inPostgres], durations, now)];
    });
    return { queues: Object.fromEntries(await Promise.all(loads)) as Load['queues'], workers };
  }

  close(): void {
    for (const events of this.events) events.close().catch(() => undefined);
    this.commands.disconnect();
  }
}

async function sample(queue: Queue, now: number): Promise<Sample[]> {
  const sizes = await queue.getJobCounts(...states);
  if (Object.values(sizes).every((size) => size === 0)) return [];
  const samples = new Map<string | undefined, Sample>();
  for (const state of states) {
    const jobs = await queue.getJobs(state, 0, sampleSize - 1, true);
    const size = sizes[state] ?? 0;
    const count = size > sampleSize ? size / jobs.length : 1;
    const active = state === 'active';
    for (const { id, name, data, timestamp, delay, processedOn } of jobs) {
      if (state === 'delayed' && timestamp + delay > now) continue;
      const { units = 1 } = data as Partial<JobMessage>;
      samples.set(id, { name, units, count, active, since: active ? (processedOn ?? now) : timestamp });
    }
  }
  return [...samples.values()];
}

function summarize(paused: boolean, samples: Sample[], durations: Record<string, string>, now: number): QueueLoad {
  const load: QueueLoad = { paused, waiting: 0, active: 0, oldestWaitSeconds: 0, work: [] };
  for (const { name, units, count, active, since } of samples) {
    // A paused queue starts nothing, but what it has started must still finish.
    if (paused && !active) continue;
    const estimate = units * Number(durations[name] ?? assumedSecondsPerUnit);
    const age = Math.max(0, now - since) / 1000;
    load[active ? 'active' : 'waiting'] += count;
    // A job that has overrun its estimate is taken to need as long again as it is late.
    load.work.push({ seconds: active ? Math.abs(estimate - age) : estimate, count, active });
    if (!active) load.oldestWaitSeconds = Math.max(load.oldestWaitSeconds, age);
  }
  return { ...load, waiting: Math.round(load.waiting), active: Math.round(load.active) };
}
