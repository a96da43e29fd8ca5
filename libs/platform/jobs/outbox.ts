import { Injectable } from '@nestjs/common';
import {
  Database,
  requester,
  Settings,
  sql,
  turnedAway,
  TurnedAway,
  type Session,
  type TenantId,
  type Transaction,
} from '#platform';
import { jobQueues, queueNames, type JobName, type JobPayloads, type QueueName } from './catalog.js';
import { JobDispatcher } from './dispatch/job-dispatcher.js';
import { priorities, type Rank } from './priority.js';

export type NewJob<Name extends JobName> = JobFields<Name> &
  (Name extends keyof typeof jobQueues ? unknown : { queue: QueueName });

interface JobFields<Name extends JobName = JobName> {
  queue?: QueueName;
  name: Name;
  payload: JobPayloads[Name];
  /** How much work it is beside others of its name, such as megapixels or seconds of video. */
  units?: number;
  rank?: Rank;
  delaySeconds?: number;
  /** It is written even for a party that has as many jobs waiting as it may. */
  mayPassBound?: boolean;
}

/** Their jobs tidy up after a request, such as a delete, which must not be refused. */
const upkeepQueues: QueueName[] = ['housekeeping', 'index'];

const queueOf = ({ queue, name }: JobFields): QueueName => queue ?? jobQueues[name as keyof typeof jobQueues];

/** A job takes its turn as the member whose request or job wrote it. */
function memberOf(tenant: TenantId): string {
  const party = requester.party();
  return party.tenant === tenant ? party.member : '';
}

@Injectable()
export class Outbox {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly dispatcher: JobDispatcher,
  ) {}

  /** Writes a job, and offers it to its queue as soon as the transaction commits. */
  async add<Name extends JobName>(tx: Transaction, tenant: TenantId, job: NewJob<Name>): Promise<void> {
    if (!job.mayPassBound && !upkeepQueues.includes(queueOf(job))) await this.assertRoom(tenant, tx);
    await writeJob(tx, tenant, job);
    if (!job.delaySeconds) tx.afterCommit(() => this.dispatcher.wake());
  }

  /** Throws a 429 if the requester is a token or a visitor that has as many jobs waiting as it may. */
  async assertRoom(tenant: TenantId, session: Session = this.database): Promise<void> {
    const limit = this.settings.maxWaitingJobs;
    if (!requester.party().isBounded || (await this.countWaiting(session, tenant, queueNames, limit)) < limit) return;
    turnedAway.inc({ resource: 'waiting jobs', reason: 'bound' });
    throw new TurnedAway(`You have ${limit} jobs waiting already. Ask again when some are done`, 429, 30);
  }

  /** The requester's jobs that have not begun, counted up to `limit`. */
  countWaiting(session: Session, tenant: TenantId, queues: readonly QueueName[], limit: number): Promise<number> {
    return session.value(sql`
      SELECT count(*) FROM (
        SELECT FROM job WHERE queue = ANY (${queues}) AND tenant_id = ${tenant} AND member = ${memberOf(tenant)}
          AND relayed_at IS NULL AND failed_at IS NULL LIMIT ${limit}) waiting`);
  }

  /**
   * The rank of a new request. The submitter's earlier ones go back into line, so an import is worked through in order
   * while the upload that comes after it passes it all.
   */
  async rankAsLatest(tx: Transaction, tenant: TenantId, submitter: string): Promise<Rank> {
    await tx.rows(sql`
      UPDATE job SET priority = ${priorities.normal} WHERE id = ANY (ARRAY(
        SELECT id FROM job WHERE tenant_id = ${tenant} AND submitter = ${submitter} AND priority = 0
          AND member = ${memberOf(tenant)} FOR UPDATE SKIP LOCKED))`);
    return { priority: priorities.interactive, submitter };
  }
}

/**
 * Writes a job in the transaction that calls for it. The row stays until the job is done. From a process with no
 * dispatcher, another's picks it up within a second.
 */
export async function writeJob<Name extends JobName>(
  tx: Transaction,
  tenant: TenantId,
  job: NewJob<Name>,
): Promise<void> {
  const { name, payload, units = 1, delaySeconds, rank } = job;
  const { priority = priorities.normal, position, submitter } = rank ?? {};
  await tx.rows(sql`
    INSERT INTO job (tenant_id, member, queue, name, payload, units, priority, position, submitter, due_at)
    VALUES (${tenant}, ${memberOf(tenant)}, ${queueOf(job)}, ${name}, ${JSON.stringify(payload)}, ${units}, ${priority}, ${position ?? null}, ${submitter ?? null}, now() + make_interval(secs => ${delaySeconds ?? null}))`);
}
