import { writeJob } from '#jobs';
import { sql, type Database, type TenantId } from '#platform';

export interface JobListing {
  id: number;
  tenant: string;
  queue: string;
  name: string;
  assetId: string | null;
  tries: number;
  error: string | null;
  failedAt: Date | null;
}

/** Those that have failed for good, or else those that are waiting or running. Newest first. */
export function listJobs(database: Database, failed: boolean, limit: number): Promise<JobListing[]> {
  return database.rows(sql`
    SELECT job.id, tenant.name AS tenant, queue, job.name, payload ->> 'assetId' AS asset_id, tries, error, failed_at
    FROM job JOIN tenant ON tenant.id = tenant_id WHERE (failed_at IS NOT NULL) = ${failed} ORDER BY job.id DESC LIMIT ${limit}`);
}

/** Gives the ids of those that run again. A generative job never does: its caller was told that it had failed. */
export async function retryJobs(database: Database, ids: number[] | 'all'): Promise<number[]> {
  const failed = await database.rows<{ id: number; tenantId: TenantId; name: string; assetId: string }>(sql`
    SELECT id, tenant_id, name, payload ->> 'assetId' AS asset_id FROM job
    WHERE failed_at IS NOT NULL AND queue <> 'generation' AND ${ids === 'all' ? sql`true` : sql`id = ANY (${ids})`} ORDER BY id`);
  for (const { id, tenantId, name, assetId } of failed) {
    await database.transaction(async (tx) => {
      if (!name.startsWith('ingest.'))
        await tx.rows(
          sql`UPDATE job SET failed_at = NULL, error = NULL, tries = 0, relayed_at = NULL WHERE id = ${id}`,
        );
      else if (await tx.row(sql`DELETE FROM job WHERE id = ${id} RETURNING id`))
        await writeJob(tx, tenantId, { queue: 'ingest', name: 'asset.resume', payload: { assetId } });
    });
  }
  return failed.map(({ id }) => id);
}
