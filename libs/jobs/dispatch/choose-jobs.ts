import { priorities } from '../priority.js';

export interface Candidate {
  id: number;
  priority: number;
}

/** One tenant's part of a queue. */
export interface TenantBacklog<Job extends Candidate> {
  /** Its jobs that are in Valkey, other than an express one. */
  dispatched: number;
  hasExpress: boolean;
  /** When it last had a job dispatched. */
  servedAt: number;
  /** Its first jobs that are due, in order. */
  waiting: Job[];
}

export interface QueueCapacity {
  /** How many more jobs the workers can take now. */
  free: number;
  /** How many more express jobs may wait in Valkey. */
  freeExpress: number;
  /** The most jobs of one tenant at once. */
  tenantLimit: number;
}

/**
 * The jobs of one queue that go to Valkey now, in order.
 *
 * A tenant's first interactive job goes as express: whether or not there is a free slot, and ahead of all others. Each
 * free slot then goes to the tenant with the fewest jobs under way, and among those to the one served longest ago.
 */
export function chooseJobs<Job extends Candidate>(
  tenants: TenantBacklog<Job>[],
  { free, freeExpress, tenantLimit }: QueueCapacity,
): { express: Job[]; ordinary: Job[] } {
  const inTurn = tenants.toSorted((a, b) => a.servedAt - b.servedAt);
  const express = inTurn
    .flatMap(({ hasExpress, waiting: [first] }) =>
      !hasExpress && first?.priority === priorities.interactive ? first : [],
    )
    .slice(0, Math.max(0, freeExpress));
  const taken = new Set(express);
  const ordinary = inTurn
    .flatMap(({ dispatched, waiting }) =>
      waiting.filter((job) => !taken.has(job)).map((job, ahead) => ({ job, load: dispatched + ahead })),
    )
    .filter(({ load }) => load < tenantLimit)
    .sort((a, b) => a.load - b.load)
    .slice(0, Math.max(0, free));
  return { express, ordinary: ordinary.map(({ job }) => job) };
}
