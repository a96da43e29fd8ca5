import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { PeriodicTask, Settings } from '#platform';
import { queueNames, type JobMessage, type QueueName } from '../catalog.js';
import { backlogKey, readWorkers, servedKey } from '../load/keys.js';
import { Queues } from '../queues.js';
import { Valkey } from '../valkey.js';
import { Backlog, type TenantQueue } from './backlog.js';
import { chooseJobs } from './choose-jobs.js';

export const messageId = (id: number): string => `j${id}`;

/** BullMQ's priorities. A message with none, which is an RPC, goes before both. */
export const [expressPriority, ordinaryPriority] = [1, 2];

/** A download mostly waits, and may wait for an hour, so it takes several tenants to fill that queue. */
const fetchShare = 0.25;

/**
 * Moves jobs from the backlog in PostgreSQL to their queues, only as many as the workers can start. So who goes next
 * is decided at the last moment, and Valkey stays small however long the backlog is.
 *
 * Every process that writes or runs jobs has one, so that no job waits for a pool that is at zero. They take no lock:
 * two that look at once choose much the same jobs, and each job is marked by only one.
 */
@Injectable()
export class JobDispatcher implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly dispatching = new PeriodicTask('Dispatching jobs', 1000, () => this.dispatch());
  private readonly reporting = new PeriodicTask('Reporting the backlog', 1000, () => this.reportBacklog());
  private slots?: { byQueue: Map<QueueName, number>; until: number };

  constructor(
    private readonly settings: Settings,
    private readonly backlog: Backlog,
    private readonly queues: Queues,
    private readonly valkey: Valkey,
  ) {}

  onApplicationBootstrap(): void {
    for (const task of [this.dispatching, this.reporting]) task.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([this.dispatching.stop(), this.reporting.stop()]);
  }

  /** Call it when a job has been written, or has left its slot. */
  wake(): void {
    this.dispatching.trigger();
  }

  private async dispatch(): Promise<void> {
    const slots = await this.countSlots();
    // One more than a tenant may have, for its express job.
    const depths = new Map([...slots].map(([queue, count]) => [queue, this.tenantLimit(queue, count) + 1]));
    const byQueue = Map.groupBy(await this.backlog.heads(depths), ({ queue }) => queue);
    await Promise.all([...byQueue].map(([queue, tenants]) => this.fill(queue, slots.get(queue) ?? 1, tenants)));
  }

  private async fill(queue: QueueName, slots: number, tenants: TenantQueue[]): Promise<void> {
    const { commands } = this.valkey;
    const [ordinaryTotal = 0, expressTotal = 0] = tenants[0]?.totals ?? [];
    const served =
      tenants.length > 1 ? await commands.hmget(servedKey(queue), ...tenants.map(({ tenant }) => tenant)) : [];
    const { express, ordinary } = chooseJobs(
      tenants.map((tenant, index) => ({ ...tenant, servedAt: Number(served[index] ?? 0) })),
      { free: slots - ordinaryTotal, freeExpress: slots - expressTotal, tenantLimit: this.tenantLimit(queue, slots) },
    );
    const chosen = [...express, ...ordinary];
    if (chosen.length === 0) return;

    const marked = await this.backlog.markDispatched(
      chosen.map(({ id }) => id),
      express.map(({ id }) => id),
    );
    const jobs = chosen.filter(({ id }) => marked.has(id));
    if (jobs.length === 0) return;
    const messages = jobs.map((job) => ({
      name: job.name,
      data: { id: job.id, units: job.units } satisfies JobMessage,
      opts: { jobId: messageId(job.id), priority: express.includes(job) ? expressPriority : ordinaryPriority },
    }));
    try {
      await this.queues.use(queue, (bull) => bull.addBulk(messages));
    } catch (error) {
      await this.backlog.putBack(jobs.map(({ id }) => ({ id })));
      throw error;
    }
    const servedNow = tenants.filter(({ waiting }) => waiting.some(({ id }) => marked.has(id)));
    await commands
      .pipeline()
      .hset(servedKey(queue), Object.fromEntries(servedNow.map(({ tenant }) => [tenant, Date.now()])))
      .expire(servedKey(queue), 86_400)
      .exec();
  }

  /** What is left over is for the others, so that their jobs start without waiting for one of this tenant's to end. */
  private tenantLimit(queue: QueueName, slots: number): number {
    return Math.ceil(slots * (queue === 'fetch' ? fetchShare : this.settings.tenantShare));
  }

  /** The jobs that the live workers of each queue run at once. A queue with none gets one, which wakes its pool. */
  private async countSlots(): Promise<Map<QueueName, number>> {
    if (this.slots && this.slots.until > Date.now()) return this.slots.byQueue;
    const workers = [...(await readWorkers(this.valkey.commands)).values()];
    const total = (queue: QueueName): number => workers.reduce((sum, { slots }) => sum + (slots[queue] ?? 0), 0);
    const byQueue = new Map(queueNames.map((queue) => [queue, Math.max(1, total(queue))]));
    this.slots = { byQueue, until: Date.now() + 500 };
    return byQueue;
  }

  /** Shows the operator the jobs that Valkey does not hold. One process does it, and less often the longer it takes. */
  private async reportBacklog(): Promise<void> {
    const [{ commands }, turn] = [this.valkey, `${backlogKey}:turn`];
    if (!(await commands.set(turn, '', 'PX', 900, 'NX'))) return;
    const began = Date.now();
    const summary = await this.backlog.summary();
    const pauseMs = Math.max(500, 20 * (Date.now() - began));
    await commands
      .pipeline()
      .set(turn, '', 'PX', pauseMs)
      .set(backlogKey, JSON.stringify(summary), 'PX', pauseMs + 30_000)
      .exec();
  }
}
