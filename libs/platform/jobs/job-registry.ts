import { Injectable } from '@nestjs/common';
import type { TenantId, Transaction } from '#platform';
import type { JobName, JobPayloads, QueueName, RpcName, RpcTypes } from './catalog.js';
import type { Rank } from './priority.js';

export interface JobContext<Name extends JobName = JobName> {
  tenant: TenantId;
  queue: QueueName;
  payload: JobPayloads[Name];
  /** Aborted when the job is handed back. */
  signal: AbortSignal;
  /** Saves the job's results and ends it, in one transaction. Does nothing if another run got there first. */
  commit: (save: (tx: Transaction) => Promise<unknown>) => Promise<void>;
  /** As `commit`, for a job of several steps: it goes on unless `save` gives true. Gives whether it has ended. */
  checkpoint: (save: (tx: Transaction, rank: Rank) => Promise<boolean>) => Promise<boolean>;
  /** An earlier try has failed or was cut short. */
  isRetry: boolean;
  /** It was dispatched ahead of the others. */
  express: boolean;
  /** Counts a step in the metrics as a job of that name, in place of this job. */
  measure: <Result>(name: string, step: () => Promise<Result>) => Promise<Result>;
}

export interface JobHandler<Name extends JobName = JobName> {
  /** Throws on failure: a `Refusal` is final, `Unavailable` waits, and anything else is tried a few times. */
  run(job: JobContext<Name>): Promise<void>;
  /** Records a final failure, in the transaction that ends the job. `status` is what a request would answer. */
  giveUp?(
    tx: Transaction,
    job: Pick<JobContext<Name>, 'tenant' | 'queue' | 'payload'> & { rank: Rank },
    reason: string,
    status: number,
  ): Promise<void>;
}

export type RpcHandler<Name extends RpcName = RpcName> = (
  input: RpcTypes[Name]['input'],
) => Promise<RpcTypes[Name]['output']>;

export interface ScheduledTask {
  name: string;
  everySeconds: number;
  run: () => Promise<void>;
}

/** Where the worker half of each feature says what it does. */
@Injectable()
export class JobRegistry {
  readonly jobs = new Map<string, JobHandler>();
  readonly calls = new Map<string, RpcHandler>();
  readonly scheduled: ScheduledTask[] = [];

  onJob<Name extends JobName>(name: Name, handler: JobHandler<Name>): void {
    this.jobs.set(name, handler);
  }

  onRpc<Name extends RpcName>(name: Name, handler: RpcHandler<Name>): void {
    this.calls.set(name, handler as unknown as RpcHandler);
  }

  /** Runs about that often, in one of the workers that serve `housekeeping`. */
  onSchedule(name: string, everySeconds: number, run: ScheduledTask['run']): void {
    this.scheduled.push({ name, everySeconds, run });
  }
}
