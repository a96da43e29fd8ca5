import { Injectable } from '@nestjs/common';
import { Database, sql, type TenantId } from '#platform';
import type { JobMessage, QueueName } from '../catalog.js';
import type { BacklogSummary } from '../load/keys.js';
import type { Candidate, TenantBacklog } from './choose-jobs.js';

export interface WaitingJob extends Candidate, JobMessage {
  name: string;
}

export interface TenantQueue extends Omit<TenantBacklog<WaitingJob>, 'servedAt'> {
  queue: QueueName;
  tenant: TenantId;
  /** The queue's jobs in Valkey, over all tenants: ordinary ones, then express ones. */
  totals: [number, number];
}

const isWaiting = sql`relayed_at IS NULL AND failed_at IS NULL`;
const isDue = sql`(due_at IS NULL OR due_at <= now())`;
const isDispatched = sql`relayed_at IS NOT NULL AND failed_at IS NULL`;

/** Losing one of these writes only has a job dispatched again, so they do not wait for the disk. */
export const withoutFlush = sql`set_config('synchronous_commit', 'off', true)`;

/** The `job` table, as the dispatcher sees it. */
@Injectable()
export class Backlog {
  constructor(private readonly database: Database) {}

  /** The first jobs of each tenant that has any. It skips from tenant to tenant in an index, so its cost is not the backlog's. */
  heads(depths: Map<QueueName, number>): Promise<TenantQueue[]> {
    return this.database.rows(sql`
      WITH RECURSIVE lane AS (
        SELECT name, depth, (SELECT tenant_id FROM job WHERE queue = wanted.name AND ${isWaiting} ORDER BY tenant_id LIMIT 1) AS tenant
        FROM unnest(${[...depths.keys()]}::text[], ${[...depths.values()]}::int[]) AS wanted (name, depth)
        UNION ALL
        SELECT name, depth, (SELECT tenant_id FROM job WHERE queue = lane.name AND tenant_id > tenant AND ${isWaiting} ORDER BY tenant_id LIMIT 1)
        FROM lane WHERE tenant IS NOT NULL)
      SELECT name AS queue, tenant, under_way.*, coalesce((
        SELECT json_agg(head) FROM (
          SELECT id, job.name, units, priority FROM job WHERE queue = lane.name AND tenant_id = tenant AND ${isWaiting} AND ${isDue}
          ORDER BY priority, coalesce(position, id), id LIMIT depth) head), '[]') AS waiting
      FROM lane, LATERAL (
        SELECT count(*) FILTER (WHERE tenant_id = tenant AND NOT express) AS dispatched,
          count(*) FILTER (WHERE tenant_id = tenant AND express) > 0 AS has_express,
          json_build_array(count(*) FILTER (WHERE NOT express), count(*) FILTER (WHERE express)) AS totals
        FROM job WHERE queue = lane.name AND ${isDispatched}) under_way
      WHERE tenant IS NOT NULL`);
  }

  /** Gives the ids of those that no other dispatcher has taken meanwhile. */
  async markDispatched(ids: number[], expressIds: number[]): Promise<Set<number>> {
    const marked = await this.database.rows<{ id: number }>(sql`
      UPDATE job SET relayed_at = now(), express = id = ANY (${expressIds})
      WHERE id = ANY (ARRAY(SELECT id FROM job WHERE id = ANY (${ids}) AND ${isWaiting} FOR UPDATE SKIP LOCKED))
      RETURNING id, ${withoutFlush}`);
    return new Set(marked.map(({ id }) => id));
  }

  /** Puts dispatched jobs back, and gives how many there were. */
  async putBack(jobs: { id: number; relayedAt?: string }[]): Promise<number> {
    const changed = await this.database.rows(sql`
      UPDATE job SET relayed_at = NULL FROM json_to_recordset(${JSON.stringify(jobs)}) AS given (id bigint, "relayedAt" timestamptz)
      WHERE job.id = given.id AND relayed_at = coalesce("relayedAt", relayed_at) AND failed_at IS NULL RETURNING job.id`);
    return changed.length;
  }

  /** Those that have had time to reach Valkey, in batches by id. */
  dispatchedAfter(id: number, limit: number): Promise<{ id: number; queue: QueueName; relayedAt: string }[]> {
    return this.database.rows(sql`
      SELECT id, queue, relayed_at::text FROM job WHERE ${isDispatched} AND relayed_at < now() - interval '4 seconds' AND id > ${id}
      ORDER BY id LIMIT ${limit}`);
  }

  /** The jobs that are not in Valkey, in groups of one name and about one size. */
  summary(): Promise<BacklogSummary> {
    return this.database.rows(sql`
      SELECT queue, name, count(*), avg(units) AS units, (extract(epoch FROM min(created_at)) * 1000)::float8 AS since
      FROM job WHERE ${isWaiting} GROUP BY queue, name, floor(ln(greatest(units, 1)))`);
  }
}
