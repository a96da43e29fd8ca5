import { hostname } from 'node:os';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { gauge, Health, PeriodicTask, Settings, Valkey } from '#platform';
import type { QueueName } from '../catalog.js';
import { durationsKey, workersKey, type WorkerReport } from './keys.js';

const deviceGauge = gauge('worker_device', '1 for the device on which this worker has loaded its models.', ['device']);

/** A moving average in which a new job counts a fifth. */
const recordDuration = `
  local known = tonumber(redis.call('HGET', KEYS[1], ARGV[1]) or ARGV[2])
  redis.call('HSET', KEYS[1], ARGV[1], known * 0.8 + ARGV[2] * 0.2)`;

/** What a worker tells the dispatchers and the operator: its slots, whether it is busy, its device, how long jobs take, and the edge's renders. */
@Injectable()
export class WorkerHeartbeat implements OnApplicationShutdown {
  private readonly task = new PeriodicTask('Reporting to the operator', 2000, () => this.report());
  private readonly checks = new PeriodicTask('Checking services', 5000, () => this.checkServices());
  private readonly name: string;
  private failing: string[] = [];
  private unreachable: string[] = [];
  private readonly slots: WorkerReport['slots'] = {};
  private jobs = 0;
  private device?: string;
  private rendersInFlight = (): number => 0;

  constructor(
    private readonly settings: Settings,
    private readonly valkey: Valkey,
    private readonly health: Health,
  ) {
    this.name = settings.podName ?? `${hostname()}/${process.pid}`;
  }

  /** Offers the dispatchers this many slots of a queue. */
  serves(queue: QueueName, slots: number): void {
    this.slots[queue] = slots;
    this.task.start();
    if (this.settings.podName) this.checks.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.task.stop(), this.checks.stop()]);
  }

  /** Call it once a model has loaded on the device: what was asked for proves nothing. */
  usesDevice(device: string): void {
    this.device = device;
    deviceGauge.set({ device }, 1);
  }

  /** `measure` gives the mean number since it was last called. */
  countsRenders(measure: () => number): void {
    this.rendersInFlight = measure;
  }

  /** Going from idle to busy, or back, is reported at once: a scale-down picks its pods by it. */
  async busyWith<Result>(work: Promise<Result>): Promise<Result> {
    this.jobs++;
    if (this.jobs === 1) this.task.trigger();
    try {
      return await work;
    } finally {
      this.jobs--;
      if (this.jobs === 0) this.task.trigger();
    }
  }

  finished(name: string, secondsPerUnit: number): void {
    // An estimate is not worth failing a finished job for.
    this.valkey.commands.eval(recordDuration, 1, durationsKey, name, secondsPerUnit).catch(() => undefined);
  }

  /** A busy pod can miss one answer, so a service counts as unreachable at its second failure in a row. */
  private async checkServices(): Promise<void> {
    const { checks } = await this.health.readiness();
    const failing = Object.keys(checks).filter((name) => checks[name] !== 'ok');
    this.unreachable = failing.filter((name) => this.failing.includes(name));
    this.failing = failing;
  }

  private async report(): Promise<void> {
    const report: WorkerReport = {
      at: Date.now(),
      jobs: this.jobs,
      slots: this.slots,
      device: this.device,
      unreachable: this.unreachable,
      renders: this.rendersInFlight(),
    };
    // Reports of pods that are gone are removed by their readers. The key itself goes with the last worker.
    const write = this.valkey.commands.multi().hset(workersKey, this.name, JSON.stringify(report));
    await write.expire(workersKey, 10).exec();
  }
}
