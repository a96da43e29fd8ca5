import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import pLimit from 'p-limit';
import { StoredFiles } from '#assets';
import { sql } from '#platform';
import { auditData } from '#maintenance';
import { eventually } from '../../support/eventually.js';
import type { Stack } from '../../support/stack.js';
import type { Traffic, Upload } from './traffic.js';

async function auditUpload(
  { id, tenant, sha256, vectorize, deleted }: Upload,
  charges: string[],
  announcements: number,
) {
  const { status, body } = await tenant.get(`/v1/assets/${id}`);
  const due = vectorize ? ['ai_analysis', 'storage_upload'] : ['storage_upload'];
  if (deleted && status === 404) {
    assert.ok(
      announcements <= 1 && [due.join(), 'storage_upload'].includes(charges.join()),
      `${id} was charged ${charges}`,
    );
    return;
  }
  const failed = Object.entries<{ status: string }>(body.stages ?? {}).filter(
    ([, stage]) => !/done|skipped/.test(stage.status),
  );
  const bytes = hash('sha256', (await tenant.get(`/v1/assets/${id}/download`)).bytes);
  assert.deepEqual(
    {
      id,
      deleted: deleted === 'yes',
      status: body.status,
      scan: body.stages?.scan.status,
      failed,
      bytes,
      charges,
      announcements,
    },
    {
      id,
      deleted: false,
      status: 'completed',
      scan: 'done',
      failed: [],
      bytes: sha256,
      charges: due,
      announcements: 1,
    },
  );
}

/** With the traffic stopped: waits for the work to end, then holds the service to every promise about these uploads. */
export function audit(stack: Stack, traffic: Traffic, uploads: Upload[]) {
  return stack.withDatabase(async (database) => {
    await eventually(async () => {
      const open = await database.rows(sql`
        SELECT name, error FROM job WHERE failed_at IS NULL UNION ALL SELECT event, attempts::text FROM webhook_delivery WHERE due_at IS NOT NULL LIMIT 5`);
      assert.deepEqual(open, []);
    }, 300);
    const orgIds = traffic.tenants.map(({ connection }) => connection.orgId);
    const failed = sql`SELECT name, error FROM job WHERE failed_at IS NOT NULL AND tenant_id = ANY (${orgIds})`;
    assert.deepEqual(await database.rows(failed), []);
    assert.deepEqual(traffic.wrong, []);

    const entries = await database.rows<{ userId: string; type: string }>(
      sql`SELECT user_id, type FROM usage_entry WHERE type NOT IN ('render', 'bandwidth', 'storage_month') ORDER BY type`,
    );
    const charges = Map.groupBy(entries, ({ userId }) => userId);
    await pLimit(4).map(uploads, (upload) =>
      auditUpload(
        upload,
        (charges.get(upload.user) ?? []).map(({ type }) => type),
        traffic.announced.get(upload.id)?.size ?? 0,
      ),
    );

    // What a broken upload or a late writer has left goes after a day or an hour. That time is made to have passed.
    await database.rows(sql`UPDATE stored_file SET discard_at = now() WHERE discard_at IS NOT NULL`);
    await database.rows(sql`UPDATE removed_file SET sweep_at = now()`);
    await new StoredFiles(database, stack.objects).collect();
    await stack.runScheduled('vectors.check');
    await eventually(
      async () =>
        assert.deepEqual(await auditData({ settings: stack.settings, database, objects: stack.objects }, false), []),
      120,
    );

    for (const tenant of traffic.tenants) {
      const assetIds = uploads
        .filter((upload) => upload.tenant === tenant && upload.vectorize && !upload.deleted)
        .map(({ id }) => id);
      const { body } = await tenant.post('/v1/search?limit=0', { query: 'blue', mode: 'ai', threshold: 0, assetIds });
      assert.equal(body.pagination.total, assetIds.length);
    }
  });
}
