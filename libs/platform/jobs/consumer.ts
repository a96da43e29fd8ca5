import type { Job } from 'bullmq';
import { WorkerHost } from '@nestjs/bullmq';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { log, messageOf, Refusal, requester, Settings, Valkey } from '#platform';
import { queueNames, type JobMessage, type RpcMessage, type RpcName, type RpcTypes } from './catalog.js';
import { JobDispatcher } from './dispatch/job-dispatcher.js';
import { JobRegistry } from './job-registry.js';
import { JobRunner, type Outcome } from './job-runner.js';
import { WorkerHeartbeat } from './load/worker-heartbeat.js';
import { Preemption } from './preemption/preemption.js';
import { maxCallRounds, type RpcReply } from './worker-rpc.js';

/** Takes the messages of one queue. On SIGTERM it finishes what it holds, or hands it back when time is up. */
@Injectable()
export class Consumer extends WorkerHost implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly running = new Set<AbortController>();

  constructor(
    private readonly settings: Settings,
    private readonly runner: JobRunner,
    private readonly handlers: JobRegistry,
    private readonly valkey: Valkey,
    private readonly heartbeat: WorkerHeartbeat,
    private readonly dispatcher: JobDispatcher,
    private readonly preemption: Preemption,
  ) {
    super();
  }

  onApplicationBootstrap(): void {
    this.offer(this.worker.concurrency);
    this.worker.on('error', (error) => log.debug(`queue ${this.worker.name}: ${messageOf(error)}`));
    void this.worker.run();
  }

  async onModuleDestroy(): Promise<void> {
    this.offer(0);
    const timer = setTimeout(() => this.running.forEach((job) => job.abort()), this.settings.shutdownSeconds * 1000);
    await this.worker.close(this.running.size === 0 && this.valkey.commands.status !== 'ready');
    clearTimeout(timer);
  }

  async process(job: Job<JobMessage | RpcMessage>): Promise<void> {
    const began = performance.now();
    const finished = (units: number): void =>
      this.heartbeat.finished(job.name, (performance.now() - began) / 1000 / units);
    if ('replyTo' in job.data) {
      await this.answer(job.name, job.data, job.timestamp);
      finished(1);
      return;
    }
    const abort = new AbortController();
    this.running.add(abort);
    const outcome = await this.heartbeat
      .busyWith(this.runner.run(job.data.id, job.queueName, abort.signal))
      .catch((error: unknown): Outcome => {
        // Its row still says that it is dispatched, so the sweeper will put it back.
        log.warn({ job: job.id, err: error }, 'could not record the state of a job');
        return { action: 'wait', delayMs: 0 };
      });
    this.running.delete(abort);
    if (outcome.action === 'done') finished(job.data.units);
    this.dispatcher.wake();
  }

  /** A spare queue has no slots to offer. */
  private offer(slots: number): void {
    const queue = queueNames.find((name) => name === this.worker.name);
    if (queue) this.heartbeat.serves(queue, slots);
  }

  private async answer(name: string, message: RpcMessage, askedAt: number): Promise<void> {
    const { input, callId, replyTo, seconds, party } = message;
    // Nobody is waiting any more. One round is added, as the caller's clock is not ours.
    if (Date.now() - askedAt > (maxCallRounds + 1) * 1000 * seconds) return;
    const reply: RpcReply = { callId };
    try {
      const handler = this.handlers.calls.get(name);
      if (!handler) throw new Error(`it cannot answer ${name}`);
      const work = (): Promise<unknown> => handler(input as RpcTypes[RpcName]['input']);
      reply.output = await requester.run({ party }, () => this.preemption.runExpress(work));
    } catch (error) {
      log.warn({ name, err: error }, 'call failed');
      reply.error = messageOf(error);
      if (error instanceof Refusal) reply.status = error.status;
    }
    await this.valkey.commands.publish(replyTo, JSON.stringify(reply));
  }
}
