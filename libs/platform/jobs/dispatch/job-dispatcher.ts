import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { keyOf, PeriodicTask, Settings, Valkey } from '#platform';
import { spareJobs, spareQueue, type BullQueueName, type JobMessage, type QueueName } from '../catalog.js';
import { backlogKey } from '../load/keys.js';
import { QueueSlots } from '../load/queue-slots.js';
import { Queues } from '../queues.js';
import { Backlog, type DispatchedJob, type Head, type WaitingJob } from './backlog.js';
import { chooseJobs, type Choice, type TenantBacklog } from './choose-jobs.js';
import { ServedTimes } from './served-times.js';

export const messageId = (id: number): string => `j${id}`;

/** BullMQ's priorities. A message with none, which is an RPC, goes before both. */
export const expressPriority = 1;
export const ordinaryPriority = 2;

/** A download mostly waits, and may wait for an hour, so it takes several tenants to fill that queue. */
const fetchShare = 0.25;

function backlogsOf(
  heads: Head[],
  dispatched: DispatchedJob[],
  servedAt: (name: string) => number,
): TenantBacklog<WaitingJob>[] {
  const byTenant = Map.groupBy(dispatched, ({ tenant }) => tenant);
  return Array.from(
    Map.groupBy(heads, ({ tenant }) => tenant),
    ([tenant, own]) => {
      const underWay = byTenant.get(tenant) ?? [];
      const inSlots = underWay.filter(({ spare }) => !spare);
      const members = own.map((head) => {
        const jobs = underWay.filter(({ member }) => member === head.member);
        const hasExpress = jobs.some(({ express }) => express);
        return { held: jobs.length, servedAt: servedAt(keyOf(head)), hasExpress, waiting: head.waiting };
      });
      const hasExpressInSlot = inSlots.some(({ express }) => express);
      return { held: underWay.length, servedAt: servedAt(tenant), inSlots: inSlots.length, hasExpressInSlot, members };
    },
  );
}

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

  constructor(
    private readonly settings: Settings,
    private readonly backlog: Backlog,
    private readonly queues: Queues,
    private readonly slots: QueueSlots,
    private readonly servedTimes: ServedTimes,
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
    const slots = await this.slots.count();
    // One more than a tenant may have, for its express job.
    const depths = new Map([...slots].map(([queue, count]) => [queue, this.tenantLimit(queue, count) + 1]));
    const { heads, dispatched } = await this.backlog.heads(depths);
    const underWay = Map.groupBy(dispatched, ({ queue }) => queue);
    const byQueue = [...Map.groupBy(heads, ({ queue }) => queue)];
    const fills = byQueue.map(([queue, own]) =>
      this.fill(queue, slots.get(queue) ?? 1, own, underWay.get(queue) ?? []),
    );
    await Promise.all(fills);
  }

  private async fill(queue: QueueName, slots: number, heads: Head[], dispatched: DispatchedJob[]): Promise<void> {
    const namesOf = (some: Head[]): string[] => some.flatMap((head) => [head.tenant, keyOf(head)]);
    const servedAt = heads.length > 1 ? await this.servedTimes.of(queue, namesOf(heads)) : (): number => 0;
    const spareUsed = dispatched.filter(({ spare }) => spare).length;
    const chosen = chooseJobs(backlogsOf(heads, dispatched, servedAt), {
      free: slots - (dispatched.length - spareUsed),
      tenantLimit: this.tenantLimit(queue, slots),
      spare: spareJobs(queue),
      spareUsed,
    });
    // A paused queue holds on to its own messages, but its spare queue would run them.
    const isPaused = chosen.some(({ isSpare }) => isSpare) && (await this.queues.use(queue, (bull) => bull.isPaused()));
    const allowed = isPaused ? chosen.filter(({ isSpare }) => !isSpare) : chosen;
    const marked = allowed.length > 0 ? await this.backlog.markDispatched(allowed) : [];
    if (marked.length === 0) return;

    const byQueue = Map.groupBy(marked, ({ isSpare }) => (isSpare ? spareQueue(queue) : queue));
    await Promise.all(Array.from(byQueue, ([name, jobs]) => this.send(name, jobs)));
    const served = heads.filter(({ waiting }) => marked.some(({ job }) => waiting.includes(job)));
    await this.servedTimes.record(queue, namesOf(served));
  }

  private async send(queue: BullQueueName, chosen: Choice<WaitingJob>[]): Promise<void> {
    const messages = chosen.map(({ job, isExpress }) => ({
      name: job.name,
      data: { id: job.id, units: job.units } satisfies JobMessage,
      opts: { jobId: messageId(job.id), priority: isExpress ? expressPriority : ordinaryPriority },
    }));
    try {
      await this.queues.use(queue, (bull) => bull.addBulk(messages));
    } catch (error) {
      await this.backlog.putBack(chosen.map(({ job: { id } }) => ({ id })));
      throw error;
    }
  }

  /** What is left over is for the others, so that their jobs start without waiting for one of this tenant's to end. */
  private tenantLimit(queue: QueueName, slots: number): number {
    return Math.ceil(slots * (queue === 'fetch' ? fetchShare : this.settings.tenantShare));
  }

  /** Shows the operator the jobs that Valkey does not hold. One process does it, and less often the longer it takes. */
  private async reportBacklog(): Promise<void> {
    const { commands } = this.valkey;
    const turn = `${backlogKey}:turn`;
    if (!(await commands.set(turn, '', 'PX', 900, 'NX'))) return;
    const began = Date.now();
    const summary = await this.backlog.summary();
    const pauseMs = Math.max(500, 20 * (Date.now() - began));
    const writes = commands.pipeline().set(turn, '', 'PX', pauseMs);
    await writes.set(backlogKey, JSON.stringify(summary), 'PX', pauseMs + 30_000).exec();
  }
}
