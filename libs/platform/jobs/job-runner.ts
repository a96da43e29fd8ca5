import { Injectable } from '@nestjs/common';
import {
  Database,
  histogram,
  log,
  messageOf,
  pollUntil,
  Refusal,
  requester,
  Settings,
  sql,
  Unavailable,
  urgency,
  type TenantId,
} from '#platform';
import { spareQueue, type JobName, type JobPayloads, type QueueName } from './catalog.js';
import { withoutFlush } from './dispatch/backlog.js';
import { classifyFailure, maxTries } from './failure-policy.js';
import { Isolation } from './isolation.js';
import { JobRegistry, type JobContext } from './job-registry.js';
import { Preemption } from './preemption/preemption.js';
import type { Rank } from './priority.js';

const jobSeconds = histogram('job_seconds', 'Time that a job ran, by how it ended.', ['queue', 'name', 'outcome']);

interface Claim {
  id: number;
  queue: QueueName;
  name: string;
  tenant: TenantId;
  member: string;
  payload: JobPayloads[JobName];
  units: number;
  tries: number;
  express: boolean;
  /** Its steps are in the metrics, so it is not. */
  measured?: boolean;
}

export type Outcome = { action: 'done' | 'give-up' } | { action: 'retry' | 'wait'; delayMs: number };

/** A try clears the error, and only a worker that lives writes it again. A last try is isolated too, or a suspect could end it. */
const isSuspect = sql`((tries >= 2 AND error IS NULL) OR tries >= ${maxTries - 1})`;
/** A download decodes nothing and may last an hour, so it is never isolated. It has more tries, to outlast others' crashes. */
const isDownload = (queue: string): boolean => queue === 'fetch' || queue === spareQueue('fetch');
const triesOf = (queue: string): number => (isDownload(queue) ? 3 * maxTries : maxTries);

const rank = sql`priority, coalesce(position, id) AS position, submitter`;
/** BullMQ ignores a message while it still holds the last one of that id. */
const leastDelayMs = 250;

/** Runs a job from its row. Tries are counted in the row, so that a job which kills its worker is counted too. */
@Injectable()
export class JobRunner {
  private readonly isolation = new Isolation();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly handlers: JobRegistry,
    private readonly preemption: Preemption,
  ) {}

  async run(id: number, queue: string, signal: AbortSignal): Promise<Outcome> {
    if (isDownload(queue)) return (await this.claimAndRun(id, signal, true)) ?? { action: 'done' };
    const outcome = await this.isolation.together(() => this.claimAndRun(id, signal, false));
    if (outcome) return outcome;
    const isOpen = await this.database.row(sql`SELECT id FROM job WHERE id = ${id} AND failed_at IS NULL`);
    return (
      (isOpen ? await this.isolation.alone(() => this.claimAndRun(id, signal, true)) : undefined) ?? { action: 'done' }
    );
  }

  private async claimAndRun(id: number, signal: AbortSignal, alone: boolean): Promise<Outcome | undefined> {
    const claim = await this.database.row<Claim>(sql`
      UPDATE job SET tries = tries + 1, error = NULL WHERE id = ${id} AND failed_at IS NULL AND (${alone} OR NOT ${isSuspect})
      RETURNING id, queue, name, tenant_id AS tenant, member, payload, units, tries, express, ${withoutFlush}`);
    if (!claim) return undefined;

    const stopTimer = jobSeconds.startTimer({ queue: claim.queue, name: claim.name });
    const party = { tenant: claim.tenant, member: claim.member };
    const failed = (error: unknown): Promise<Outcome> => this.recover(claim, error, signal);
    const ended = (): Outcome => ({ action: 'done' });
    const outcome = await requester.run({ party }, () => this.bounded(claim, signal).then(ended, failed));
    if (!claim.measured) stopTimer({ outcome: outcome.action });
    return outcome;
  }

  /** Ends when the job does, when it is handed back, or when it is taken to hang. */
  private bounded(claim: Claim, signal: AbortSignal): Promise<void> {
    const { maxJobSeconds, maxIngestSeconds } = this.settings;
    const seconds = Math.ceil(
      maxJobSeconds * Math.max(1, claim.units / 30) + (claim.queue === 'fetch' ? maxIngestSeconds : 0),
    );
    const { promise, resolve, reject } = Promise.withResolvers<undefined>();
    const handBack = (): void => reject(new Unavailable('its worker is stopping', { retryAfterSeconds: 0 }));
    if (signal.aborted) handBack();
    signal.addEventListener('abort', handBack, { once: true });
    const timer = setTimeout(
      () => {
        reject(new Error(`it did not end within the limit of ${seconds} s`));
        retire(claim);
      },
      Math.min(seconds * 1000, 2 ** 31 - 1),
    );
    this.attempt(claim, signal).then(() => resolve(undefined), reject);
    return promise.finally(() => clearTimeout(timer));
  }

  private async attempt(claim: Claim, signal: AbortSignal): Promise<void> {
    const { id, queue, name, tenant, payload, tries, express } = claim;
    const handler = this.handlers.jobs.get(name);
    // During an upgrade, a newer program may write a job that only newer workers know.
    if (!handler) throw new Unavailable(`this worker cannot run ${name} jobs`, { retryAfterSeconds: 30 });
    if (tries > triesOf(queue))
      throw new Error(`its worker died while running it, and all ${triesOf(queue)} tries are used`);

    const state = { committed: false };
    const commit: JobContext['commit'] = (save) =>
      this.database.transaction(async (tx) => {
        state.committed = true;
        if (await tx.row(sql`DELETE FROM job WHERE id = ${id} AND failed_at IS NULL RETURNING id`)) await save(tx);
      });
    const checkpoint: JobContext['checkpoint'] = async (save) => {
      // Each step that is saved earns the job its tries back, but it stays a retry.
      const left = Math.min(claim.tries, 2);
      state.committed = await this.database.transaction(async (tx) => {
        const row = await tx.row<Rank>(
          sql`UPDATE job SET tries = ${left} WHERE id = ${id} AND failed_at IS NULL RETURNING ${rank}`,
        );
        if (row && !(await save(tx, row))) return false;
        await tx.rows(sql`DELETE FROM job WHERE id = ${id} AND failed_at IS NULL`);
        return true;
      });
      claim.tries = left;
      return state.committed;
    };
    const measure: JobContext['measure'] = (stepName, step) => {
      claim.measured = true;
      const stopTimer = jobSeconds.startTimer({ queue, name: stepName });
      const result = step();
      result.then(
        () => stopTimer({ outcome: 'done' }),
        (error: unknown) => stopTimer({ outcome: classifyFailure(error, claim.tries, 0).action }),
      );
      return result;
    };
    const work = (): Promise<void> =>
      handler.run({ tenant, queue, payload, signal, commit, checkpoint, measure, express, isRetry: tries > 1 });
    // Fetching and generating wait for others, and need no cores.
    const computes = queue !== 'fetch' && queue !== 'generation';
    const isUrgent = express && computes && this.preemption.allows(claim);
    await (isUrgent ? this.preemption.runExpress(work) : urgency.runFor(0, work));
    if (!state.committed) await this.database.rows(sql`DELETE FROM job WHERE id = ${id}`);
  }

  private async recover(claim: Claim, error: unknown, signal: AbortSignal): Promise<Outcome> {
    const { id, name, tries } = claim;
    const next = classifyFailure(error, tries, Math.random());
    const reason = messageOf(error).replaceAll('\0', '').slice(0, 1000);
    log.warn({ job: id, name, tries, action: next.action, err: error }, 'job did not finish');

    // A job that is to run again goes back to the backlog, so that it holds no slot meanwhile.
    const record = (): Promise<unknown> =>
      next.action === 'give-up'
        ? this.database.transaction(async (tx) => {
            const ended = await tx.row<Rank>(sql`
              UPDATE job SET failed_at = now(), member = '', error = ${reason} WHERE id = ${id} AND failed_at IS NULL RETURNING ${rank}`);
            const status = error instanceof Refusal ? error.status : 500;
            if (ended) await this.handlers.jobs.get(name)?.giveUp?.(tx, { ...claim, rank: ended }, reason, status);
          })
        : this.database.rows(sql`
            UPDATE job SET tries = ${next.action === 'wait' ? tries - 1 : tries}, error = ${reason}, relayed_at = NULL,
              due_at = now() + make_interval(secs => ${Math.max(next.delayMs, leastDelayMs) / 1000}) WHERE id = ${id}`);

    // Left unrecorded, an outage of PostgreSQL would count against the job as its worker's death.
    const waitOut = (failure: unknown): undefined => {
      if (!(failure instanceof Unavailable) || signal.aborted) throw failure;
    };
    await pollUntil(Infinity, () => record().then(() => true, waitOut));
    return next;
  }
}

/** What hangs may hold a thread or a model for good. The worker finishes its other jobs, ends, and is started anew. */
function retire({ id, name }: Claim): void {
  log.error({ job: id, name }, 'a job hangs, so this worker is stopping');
  // An ordinary exit would wait for that thread.
  process.once('exit', () => process.kill(process.pid, 'SIGKILL'));
  process.kill(process.pid, 'SIGTERM');
}
