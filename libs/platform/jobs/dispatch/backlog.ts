import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, sql, type Sql, type TenantId } from '#platform';
import type { JobMessage, QueueName } from '../catalog.js';
import type { BacklogSummary } from '../load/keys.js';
import type { Candidate, Choice } from './choose-jobs.js';

export interface WaitingJob extends Candidate, JobMessage {
  name: string;
}

/** The first jobs of one member in one queue. */
export interface Head {
  queue: QueueName;
  tenant: TenantId;
  member: string;
  waiting: WaitingJob[];
}

/** A job that is in Valkey. */
export interface DispatchedJob extends Omit<Head, 'waiting'> {
  express: boolean;
  spare: boolean;
}

/** Of each tenant, a look takes in this many members, and then as many more from a random place among the rest. */
const membersInRow = 8;

const isWaiting = sql`relayed_at IS NULL AND failed_at IS NULL`;
const isDue = sql`(due_at IS NULL OR due_at <= now())`;
const isDispatched = sql`relayed_at IS NOT NULL AND failed_at IS NULL`;

/** Losing one of these writes only has a job dispatched again, so they do not wait for the disk. */
export const withoutFlush = sql`set_config('synchronous_commit', 'off', true)`;

/** The `job` table, as the dispatcher sees it. */
@Injectable()
export class Backlog {
  constructor(private readonly database: Database) {}

  /**
   * The first jobs of the members that have any, and the jobs under way in their queues. It skips from tenant to tenant
   * and from member to member in an index, so its cost is not the backlog's.
   */
  heads(depths: Map<QueueName, number>): Promise<{ heads: Head[]; dispatched: DispatchedJob[] }> {
    const firstLane = (where: Sql): Sql => sql`LATERAL (
      SELECT tenant_id, member FROM job WHERE queue = lane.name AND ${where} AND ${isWaiting} AND ${isDue}
      ORDER BY tenant_id, member LIMIT 1) found`;
    // Members are hexadecimal, so none comes after `g`.
    const skipTo = sql`CASE place WHEN ${2 * membersInRow} THEN 'g'
      WHEN ${membersInRow} THEN greatest(lane.member, ${randomBytes(8).toString('hex')}) ELSE lane.member END`;
    return this.database.one(sql`
      WITH RECURSIVE members AS (
        SELECT name, depth, tenant_id AS tenant, member, 1 AS place
        FROM unnest(${[...depths.keys()]}::text[], ${[...depths.values()]}::int[]) AS lane (name, depth), ${firstLane(sql`true`)}
        UNION ALL
        SELECT name, depth, tenant_id, found.member, CASE WHEN tenant_id = tenant THEN place + 1 ELSE 1 END
        FROM members lane, ${firstLane(sql`(tenant_id, member) > (lane.tenant, ${skipTo})`)})
      SELECT
        ARRAY(
          SELECT json_build_object('queue', name, 'tenant', tenant, 'member', member, 'waiting', ARRAY(
            SELECT json_build_object('id', id, 'name', job.name, 'units', units, 'priority', priority) FROM job
            WHERE queue = lane.name AND tenant_id = tenant AND member = lane.member AND ${isWaiting} AND ${isDue}
            ORDER BY priority, coalesce(position, id), id LIMIT depth))
          FROM members lane) AS heads,
        ARRAY(
          SELECT json_build_object('queue', queue, 'tenant', tenant_id, 'member', member, 'express', express, 'spare', spare)
          FROM job WHERE queue = ANY (ARRAY(SELECT name FROM members)) AND ${isDispatched}) AS dispatched`);
  }

  /** Gives those that no other dispatcher has taken meanwhile. */
  async markDispatched(chosen: Choice<WaitingJob>[]): Promise<Choice<WaitingJob>[]> {
    const idsOf = (choices: Choice<WaitingJob>[]): number[] => choices.map(({ job }) => job.id);
    const express = idsOf(chosen.filter(({ isExpress }) => isExpress));
    const spare = idsOf(chosen.filter(({ isSpare }) => isSpare));
    const marked = await this.database.rows<{ id: number }>(sql`
      UPDATE job SET relayed_at = now(), express = id = ANY (${express}), spare = id = ANY (${spare})
      WHERE id = ANY (ARRAY(SELECT id FROM job WHERE id = ANY (${idsOf(chosen)}) AND ${isWaiting} FOR UPDATE SKIP LOCKED))
      RETURNING id, ${withoutFlush}`);
    return chosen.filter(({ job }) => marked.some(({ id }) => id === job.id));
  }

  /** Puts dispatched jobs back, and gives how many there were. */
  async putBack(jobs: { id: number; relayedAt?: string }[]): Promise<number> {
    const changed = await this.database.rows(sql`
      UPDATE job SET relayed_at = NULL FROM json_to_recordset(${JSON.stringify(jobs)}) AS given (id bigint, "relayedAt" timestamptz)
      WHERE job.id = given.id AND relayed_at = coalesce("relayedAt", relayed_at) AND failed_at IS NULL RETURNING job.id`);
    return changed.length;
  }

  /** Those that have had time to reach Valkey, in batches by id. */
  dispatchedAfter(
    id: number,
    limit: number,
  ): Promise<{ id: number; queue: QueueName; spare: boolean; relayedAt: string }[]> {
    return this.database.rows(sql`
      SELECT id, queue, spare, relayed_at::text FROM job WHERE ${isDispatched} AND relayed_at < now() - interval '4 seconds' AND id > ${id}
      ORDER BY id LIMIT ${limit}`);
  }

  /** The jobs that are not in Valkey, in groups of one name and about one size. */
  summary(): Promise<BacklogSummary> {
    return this.database.rows(sql`
      SELECT queue, name, count(*), avg(units) AS units, (extract(epoch FROM min(created_at)) * 1000)::float8 AS since
      FROM job WHERE ${isWaiting} GROUP BY queue, name, floor(ln(greatest(units, 1)))`);
  }
}
