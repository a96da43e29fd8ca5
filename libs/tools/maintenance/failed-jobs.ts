import { deleteJob, findJobs, reopenJob, writeJob, type JobListing } from '#jobs';
import { sql, type Database } from '#platform';
import { tenantDirectory } from '#tenants';

/** Those that have failed for good, or else those that are waiting or running. Newest first, each with its tenant's name. */
export async function listJobs(
  database: Database,
  failed: boolean,
  limit: number,
): Promise<(Omit<JobListing, 'tenantId'> & { tenant?: string })[]> {
  const jobs = await findJobs(database, failed, { limit });
  const tenants = await database.rows<{ id: string; name: string }>(
    sql`SELECT id, name FROM ${tenantDirectory} WHERE id = ANY (${jobs.map(({ tenantId }) => tenantId)})`,
  );
  const names = new Map(tenants.map(({ id, name }) => [id, name]));
  return jobs.map(({ id, tenantId, ...job }) => ({ id, tenant: names.get(tenantId), ...job }));
}

/** Gives the ids of those that run again. A generative job never does: its caller was told that it had failed. */
export async function retryJobs(database: Database, ids: number[] | 'all'): Promise<number[]> {
  const failed = await findJobs(database, true, ids === 'all' ? {} : { ids });
  const retried = failed.filter(({ queue }) => queue !== 'generation').reverse();
  for (const { id, tenantId, name, assetId } of retried) {
    await database.transaction(async (tx) => {
      if (!name.startsWith('ingest.') || !assetId) await reopenJob(tx, id);
      else if (await deleteJob(tx, id)) await writeJob(tx, tenantId, { name: 'asset.resume', payload: { assetId } });
    });
  }
  return retried.map(({ id }) => id);
}
