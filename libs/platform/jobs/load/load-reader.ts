import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { connectToValkey, keyPrefix } from '#platform';
import { bullQueueNames, queueNames, spareQueue, type QueueName } from '../catalog.js';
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

const sampleSize = 200;
/** Until a job of its name has been timed. */
const assumedSecondsPerUnit = 1;

/**
 * One consistent look at a queue: for each state, its size and a sample of its jobs spread over its whole length.
 * BullMQ scores a delayed job by its time × 4096.
 */
const readQueue = `
  local base, now, most = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
  local function state(name, size, list)
    local jobs, taken = {}, math.min(size, most)
    for i = 0, taken - 1 do
      local at = math.floor(i * size / taken)
      local id = list and redis.call('LINDEX', base .. name, -1 - at) or redis.call('ZRANGE', base .. name, at, at)[1]
      local job = redis.call('HMGET', base .. id, 'name', 'data', name == 'active' and 'processedOn' or 'timestamp')
      if job[1] then table.insert(jobs, job) end
    end
    return {name, size, jobs}
  end
  return {redis.call('HEXISTS', base .. 'meta', 'paused'), {
    state('wait', redis.call('LLEN', base .. 'wait'), true),
    state('active', redis.call('LLEN', base .. 'active'), true),
    state('prioritized', redis.call('ZCARD', base .. 'prioritized')),
    state('delayed', redis.call('ZCOUNT', base .. 'delayed', 0, string.format('%.0f', (now + 1) * 4096 - 1)))}}`;

type Reading = [
  paused: number,
  states: [state: string, size: number, jobs: [name: string, data: string, since: string | null][]][],
];

/** Reads how much work there is, for the operator. */
export class LoadReader {
  private readonly commands: Redis;
  private readonly events: Redis;
  private closed = false;

  /** `onNewWork` is called as soon as a job is added to any queue. */
  constructor(url: string, onNewWork: () => void) {
    this.commands = connectToValkey(url);
    this.events = connectToValkey(url);
    void this.follow(onNewWork);
  }

  async read(now = Date.now()): Promise<Load> {
    const [durations, workers, summary, readings] = await Promise.all([
      this.commands.hgetall(durationsKey),
      readWorkers(this.commands, now),
      this.commands.get(backlogKey),
      Promise.all(queueNames.map((name) => this.readWithSpare(name, now))),
    ]);
    const backlog = JSON.parse(summary ?? '[]') as BacklogSummary;
    const queues = readings.map((reading, index) => {
      const name = queueNames[index];
      return [
        name,
        summarize(
          reading,
          backlog.filter(({ queue }) => queue === name),
          durations,
          now,
        ),
      ];
    });
    return { queues: Object.fromEntries(queues) as Load['queues'], workers };
  }

  close(): void {
    this.closed = true;
    this.commands.disconnect();
    this.events.disconnect();
  }

  private async readWithSpare(queue: QueueName, now: number): Promise<Reading> {
    const read = (name: string): Promise<Reading> =>
      this.commands.eval(readQueue, 0, `${keyPrefix}:${name}:`, now, sampleSize) as Promise<Reading>;
    const [[paused, states], [, spareStates]] = await Promise.all([read(queue), read(spareQueue(queue))]);
    return [paused, [...states, ...spareStates]];
  }

  private async follow(onNewWork: () => void): Promise<void> {
    const positions = new Map(bullQueueNames.map((name) => [`${keyPrefix}:${name}:events`, '0']));
    while (!this.closed) {
      try {
        const streams = await this.events.xread('BLOCK', 2000, 'STREAMS', ...positions.keys(), ...positions.values());
        for (const [key, entries] of streams ?? []) {
          positions.set(key, entries.at(-1)?.[0] ?? '0');
          if (entries.some(([, fields]) => fields[1] === 'waiting' || fields[1] === 'resumed')) onNewWork();
        }
      } catch {
        // `read` reports the outage.
        await sleep(1000);
      }
    }
  }
}

function summarize(
  [paused, states]: Reading,
  backlog: BacklogSummary,
  durations: Record<string, string>,
  now: number,
): QueueLoad {
  const secondsOf = (name: string, units: number): number => units * Number(durations[name] ?? assumedSecondsPerUnit);
  const load: QueueLoad = { paused: paused === 1, waiting: 0, active: 0, oldestWaitSeconds: 0, work: [] };
  for (const [state, size, jobs] of states) {
    const active = state === 'active';
    // A paused queue starts nothing, but what it has started must still finish.
    if (load.paused && !active) continue;
    load[active ? 'active' : 'waiting'] += size;
    for (const [name, data, since] of jobs) {
      const { units = 1 } = JSON.parse(data) as { units?: number };
      const estimate = secondsOf(name, units);
      const age = Math.max(0, now - Number(since ?? now)) / 1000;
      // A job that has overrun its estimate is taken to need as long again as it is late.
      load.work.push({ seconds: active ? Math.abs(estimate - age) : estimate, count: size / jobs.length, active });
      if (!active) load.oldestWaitSeconds = Math.max(load.oldestWaitSeconds, age);
    }
  }
  for (const { name, count, units, since } of load.paused ? [] : backlog) {
    load.waiting += count;
    load.work.push({ seconds: secondsOf(name, units), count, active: false });
    load.oldestWaitSeconds = Math.max(load.oldestWaitSeconds, (now - since) / 1000);
  }
  return load;
}
