import { sql, type Session, type Sql, type TenantId, type Transaction } from '#platform';
import type { JobName } from './catalog.js';

// What other libraries may read and do of the tables of jobs.

/** A table of the jobs that are waiting or running. */
export const openJobs = sql`(SELECT tenant_id, name, payload FROM job WHERE failed_at IS NULL) open_job`;

/** Whether any tenant has such a job waiting or running. */
export function hasOpenJob(session: Session, name: JobName): Promise<boolean> {
  return session.exists(sql`SELECT FROM ${openJobs} WHERE name = ${name} LIMIT 1`);
}

/** A table of the jobs of one name, with those that have failed. */
export const jobsNamed = (name: JobName): Sql => sql`(SELECT payload FROM job WHERE name = ${name}) named_job`;

/** A table of the statuses with these ids. */
export const statusesAmong = (ids: string[]): Sql =>
  sql`(SELECT id, type, subject, result FROM task WHERE id = ANY (${ids})) status`;

export interface JobListing {
  id: number;
  tenantId: TenantId;
  queue: string;
  name: string;
  assetId: string | null;
  tries: number;
  error: string | null;
  failedAt: Date | null;
}

/** Of all tenants: those that have failed for good, or else those that are waiting or running. Newest first. */
export function findJobs(
  session: Session,
  failed: boolean,
  { ids, limit }: { ids?: number[]; limit?: number },
): Promise<JobListing[]> {
  return session.rows(sql`
    SELECT id, tenant_id, queue, name, payload ->> 'assetId' AS asset_id, tries, error, failed_at FROM job
    WHERE (failed_at IS NOT NULL) = ${failed} AND ${ids ? sql`id = ANY (${ids})` : sql`true`} ORDER BY id DESC LIMIT ${limit ?? null}`);
}

export async function reopenJob(session: Session, id: number): Promise<void> {
  await session.rows(sql`UPDATE job SET failed_at = NULL, error = NULL, tries = 0, relayed_at = NULL WHERE id = ${id}`);
}

/** Gives whether there was one. */
export function deleteJob(session: Session, id: number): Promise<boolean> {
  return session.exists(sql`DELETE FROM job WHERE id = ${id} RETURNING id`);
}

/** After a restore, Valkey holds none of the jobs. */
export async function returnAllToBacklog(session: Session): Promise<void> {
  await session.rows(sql`UPDATE job SET relayed_at = NULL WHERE failed_at IS NULL`);
}

/** Notes when some long work began, among the times of scheduled work. A time that is there already stays. */
export async function noteStart(session: Session, name: string): Promise<void> {
  await session.rows(sql`INSERT INTO chore VALUES (${name}, now()) ON CONFLICT DO NOTHING`);
}

/** Gives that time, if there is one, and forgets it. */
export async function takeStart(tx: Transaction, name: string): Promise<Date | undefined> {
  const row = await tx.row<{ startedAt: Date }>(sql`DELETE FROM chore WHERE name = ${name} RETURNING started_at`);
  return row?.startedAt;
}
