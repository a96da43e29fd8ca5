import { setTimeout as sleep } from 'node:timers/promises';
import { sql, type Session } from '#platform';
import type { Client } from './client.js';
import type { Stack } from './stack.js';

/**
 * Rows for assets `from` up to `to`, with no files behind them. Each is about as wide as a photo's. A quarter have the
 * label "beach", and one in 200 of the first 10,000 has "Harbour" in its name.
 */
export async function insertAssets(
  session: Session,
  { orgId, keyId }: { orgId: string; keyId?: string },
  from: number,
  to: number,
) {
  await session.rows(sql`
    WITH seed AS MATERIALIZED (SELECT n, gen_random_uuid() AS file_id, CASE WHEN n < 10000 THEN n % 200 ELSE 0 END AS rare FROM generate_series(${from}::int, ${to - 1}::int) AS n),
    file AS (INSERT INTO stored_file (id, tenant_id) SELECT file_id, ${orgId} FROM seed)
    INSERT INTO asset (tenant_id, user_id, key_id, file_id, file_hash, size, mime_type, original_name, title, tags, metadata, status, deliverable, config, exif,
      ai, location_string, camera_make, capture_date, trashed_at, created_at)
    SELECT ${orgId}, 'system', CASE WHEN rare <> 1 THEN ${keyId}::uuid END, file_id, md5(n::text), 3000000 + n % 1000,
      CASE WHEN rare = 2 THEN 'application/pdf' WHEN n % 10 = 0 THEN 'video/mp4' ELSE 'image/jpeg' END,
      concat(CASE WHEN rare = 3 THEN 'Harbour ' END, 'IMG_', left(md5(n::text), 8), '.jpg'), CASE WHEN n % 7 = 0 THEN 'Day ' || n % 30 END,
      ARRAY['batch-' || n / 50, 'group-' || n % 10],
      jsonb_build_object('albumId', 'album-' || n / 50, 'rating', 1 + n % 5, 'shoot', jsonb_build_object('number', n / 50)),
      CASE WHEN rare = 4 THEN 'failed' ELSE 'completed' END, true, '{}',
      (SELECT jsonb_object_agg('Tag' || tag, md5(n::text)) FROM generate_series(1, 20) AS tag),
      jsonb_build_object(
        'labels', jsonb_build_array(jsonb_build_object('name', (ARRAY['beach', 'dog', 'street', 'food'])[1 + n % 4], 'confidence', 90), jsonb_build_object('name', 'thing ' || n % 997, 'confidence', 70)),
        'faces', CASE WHEN n % 5 = 0 THEN jsonb_build_array(jsonb_build_object('faceId', file_id, 'boundingBox', '{"left":0,"top":0,"width":0.2,"height":0.2}'::jsonb, 'name', 'Person ' || floor(sqrt(n::bigint * 7919 % (n + 1)) / 2))) ELSE '[]' END),
      'Town ' || floor(2 * sqrt(n::bigint * 104729 % (n + 1))), 'Make ' || n % 6,
      timestamptz '2015-01-01' + make_interval(hours => (n::bigint * 7919 % 80000)::int), CASE WHEN rare = 5 THEN now() END,
      timestamptz '2020-01-01' + make_interval(mins => n, secs => 0.000123)
    FROM seed`);
}

/** With `documents`, each has 40 pages of 3,000 characters in 4,000 different words, and the word "epilogue" on the last. */
export async function seedAssets(stack: Stack, tenant: Client, from: number, to: number, { documents = false } = {}) {
  await stack.withDatabase(async (database) => {
    await insertAssets(database, tenant.connection, from, to);
    if (documents)
      await database.rows(sql`
        WITH paged AS (UPDATE asset SET page_count = 40, mime_type = 'application/pdf' WHERE tenant_id = ${tenant.connection.orgId} RETURNING id, tenant_id)
        INSERT INTO asset_text (asset_id, tenant_id, pages)
        SELECT id, tenant_id, ARRAY(
          SELECT string_agg(left(md5(concat(id, page, word)), 3) || 'ly', ' ') || CASE page WHEN 40 THEN ' epilogue' ELSE ' “…”' END
          FROM generate_series(1, 40) page, generate_series(1, 500) word GROUP BY page ORDER BY page) FROM paged`);
    if (to - from < 5000) return;
    const backlog = sql`SELECT FROM search_backlog WHERE tenant_id = ${tenant.connection.orgId} LIMIT 1`;
    while (await database.exists(backlog)) await sleep(250);
    await database.rows(sql`VACUUM ANALYZE asset, search_document, search_posting`);
  });
}
