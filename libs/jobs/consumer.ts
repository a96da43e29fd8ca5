import { WorkerHost } from '@nestjs/bullmq';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Job } from 'bullmq';
import { log, messageOf, Refusal, Settings } from '#platform';
import { maxCallRounds, type RpcReply } from './worker-rpc.js';
import type { RpcMessage, RpcTypes, RpcName, JobMessage, QueueName } from './catalog.js';
import { JobRegistry } from './job-registry.js';
import { JobDispatcher } from './dispatch/job-dispatcher.js';
import { JobRunner, type Outcome } from './job-runner.js';
import { WorkerHeartbeat } from './load/worker-heartbeat.js';
import { Valkey } from './valkey.js';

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
  ) {
    super();
  }

  private get queue(): QueueName {
    return this.worker.name as QueueName;
  }

  onApplicationBootstrap(): void {
    this.heartbeat.serves(this.queue, this.worker.concurrency);
    this.worker.on('error', (error) => log.debug(`queue ${this.worker.name}: ${messageOf(error)}`));
    void this.worker.run();
  }

  async onModuleDestroy(): Promise<void> {
    this.heartbeat.serves(this.queue, 0);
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
      .busyWith(this.runner.run(job.data.id, abort.signal))
      .catch((error: unknown): Outcome => {
        // Its row still says that it is dispatched, so the sweeper will put it back.
        log.warn({ job: job.id, err: error }, 'could not record the state of a job');
        return { action: 'wait', delayMs: 0 };
      });
    this.running.delete(abort);
    if (outcome.action === 'done') finished(job.data.units);
    this.dispatcher.wake();
  }

  private async answer(name: string, { input, callId, replyTo, seconds }: RpcMessage, askedAt: number): Promise<void> {
    // Nobody is waiting any more. One round is added, as the caller's clock is not ours.
    if (Date.now() - askedAt > (maxCallRounds + 1) * 1000 * seconds) return;
    const reply: RpcReply = { callId };
    try {
      const handler = this.handlers.calls.get(name);
      if (!handler) throw new Error(`it cannot answer ${name}`);
      reply.output = await handler(input as RpcTypes[RpcName]['input']);
    } catch (error) {
      log.warn({ name, err: error }, 'call failed');
      reply.error = messageOf(error);
      if (error instanceof Refusal) reply.status = error.status;
    }
    await this.valkey.commands.publish(replyTo, JSON.stringify(reply));
  }
}
