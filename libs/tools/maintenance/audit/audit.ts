import { matchingInAnyTenant } from '#assets';
import { openJobs, writeJob } from '#jobs';
import { sql, VectorIndex, type TenantId } from '#platform';
import type { Stores } from '../backup/back-up.js';
import type { AuditedStores, Fault } from './fault.js';
import { lostObjects, orphans } from './files.js';
import { strayVectors } from './vectors.js';

export interface Finding {
  kind: Fault['kind'];
  count: number;
  repaired: number;
  /** The first few assets, files or keys. */
  examples: string[];
}

async function* stuckAssets({ database }: AuditedStores): AsyncIterable<Fault> {
  const stuck = await database.rows<{ id: string; tenantId: TenantId }>(sql`
    SELECT id, tenant_id ${matchingInAnyTenant(sql`status IN ('queued', 'active')`)}
      AND NOT EXISTS (SELECT FROM ${openJobs} WHERE payload ->> 'assetId' = asset.id::text)`);
  for (const { id, tenantId } of stuck) {
    const resume = { name: 'asset.resume', payload: { assetId: id } } as const;
    yield {
      kind: 'stuck asset',
      subject: id,
      repair: () => database.transaction((tx) => writeJob(tx, tenantId, resume)),
    };
  }
}

/** Compares the rows, objects and vectors of all tenants. It is safe while the service runs. */
export async function auditData(given: Stores, repair: boolean): Promise<Finding[]> {
  const stores = { ...given, index: new VectorIndex(given.settings) };
  const findings = new Map<Fault['kind'], Finding>();
  try {
    for (const search of [lostObjects, orphans, stuckAssets, strayVectors]) {
      for await (const { kind, subject, repair: mend } of search(stores)) {
        const finding = findings.get(kind) ?? { kind, count: 0, repaired: 0, examples: [] };
        findings.set(kind, finding);
        finding.count++;
        if (finding.count <= 10) finding.examples.push(subject);
        if (repair && mend) await mend().then(() => finding.repaired++);
      }
    }
  } finally {
    await stores.index.close();
  }
  return [...findings.values()];
}
