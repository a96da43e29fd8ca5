import { deferred, migration } from '#platform';

/** As they were when `QueueJobs` was written. */
const stageNames = `'{fetch, scan, probe, proxies, moderate, exif, locate, quality, text, poster, prewarm, embed, index, labels,
  faces, people, expressions, ocr, transcribe, summarize, passages, index_passages, cutout, stream}'::text[]`;

/** A duplicate's first analysis is free. */
const payer = 'CASE WHEN asset.run > 1 OR NOT duplicate THEN user_id END';

export const ingestMigrations = [
  // Version 0.1 kept an asset's stages in its own row, and recorded no model but that of a summary.
  migration(
    'StagesInOneTable',
    '2026-12-31T00:03Z',
    `
      INSERT INTO asset_stage (asset_id, stage, status, reason, run, payer, model, version)
      SELECT id, key, value ->> 'status', value ->> 'reason', run, ${payer},
        CASE WHEN key = 'summarize' THEN nullif(ai ->> 'summaryModel', 'excerpt') END,
        CASE WHEN value ->> 'status' = 'done' THEN 1 WHEN value ->> 'reason' ~ 'SAFELIGHT_[A-Z_]+_MODEL|is not installed' THEN 0 END
      FROM asset, jsonb_each(stages) WHERE stages <> '{}'
      ON CONFLICT (asset_id, stage) DO UPDATE SET status = excluded.status, reason = excluded.reason, run = excluded.run, queue = NULL;
      ALTER TABLE asset DROP stages;
      DROP TABLE legacy_cursor;`,
  ),
  // It had a job for each stage, and one to begin. An asset's jobs become one, which hands each pending stage to its queue.
  migration(
    'QueueJobs',
    '2026-12-31T00:04Z',
    `
      UPDATE job SET name = 'ingest.' || queue WHERE (name LIKE 'stage.%' OR name = 'ingest.begin') AND failed_at IS NOT NULL;
      WITH replaced AS (
        DELETE FROM job WHERE name LIKE 'stage.%' OR name = 'ingest.begin'
        RETURNING id, tenant_id, (payload ->> 'assetId')::uuid AS asset_id, (payload ->> 'fileId')::uuid AS file_id),
      unlisted AS (
        INSERT INTO asset_stage (asset_id, stage, status, run, payer)
        SELECT id, unnest(${stageNames}), 'pending', run, ${payer} FROM asset
        WHERE id IN (SELECT asset_id FROM replaced) AND status <> 'pending_upload' AND (status IN ('queued', 'active')
          OR (SELECT coalesce(bool_or(status = 'pending') OR NOT bool_or(stage = 'fetch'), true) FROM asset_stage WHERE asset_id = asset.id))
        ON CONFLICT DO NOTHING)
      -- The job of an asset that was deleted clears up after it.
      INSERT INTO job (tenant_id, queue, name, payload, units)
      SELECT tenant_id, 'ingest', 'ingest.ingest', jsonb_build_object('assetId', asset_id, 'fileId', file_id), 1 FROM (
        SELECT min(replaced.id) AS place, replaced.tenant_id, asset_id, coalesce(asset.file_id, replaced.file_id) AS file_id
        FROM replaced LEFT JOIN asset ON asset.id = asset_id GROUP BY 2, 3, 4) wanted
      WHERE file_id IS NOT NULL ORDER BY place;`,
  ),
  // It read too little of a video or a recording to cut it, or to take out the place where it was made. So each is
  // probed again, and is held back until then. So is a picture, without being held back, that is large enough for the
  // guess of `PictureFindings` to refuse a render. Version 0 has `admin reprocess` make the tags and the poster anew.
  migration(
    'ProbeAgain',
    '2026-12-31T00:05Z',
    `
      CREATE TEMPORARY TABLE unread AS
        SELECT id, tenant_id, file_id, run, media IS NOT NULL AS is_media FROM asset
        WHERE NOT media ? 'container' OR (deliverable AND width::bigint * height > 2e7
          AND picture ->> 'format' IN ('jpeg', 'png') AND NOT picture ? 'interlaced');
      ANALYZE unread;
      UPDATE asset SET deliverable = false WHERE id IN (SELECT id FROM unread WHERE is_media);
      UPDATE asset_stage SET version = 0
      WHERE asset_id IN (SELECT id FROM unread WHERE is_media) AND stage IN ('exif', 'poster') AND status IN ('done', 'skipped');
      UPDATE asset_stage SET queue = NULL WHERE asset_id IN (SELECT id FROM unread) AND queue IS NOT NULL;
      INSERT INTO asset_stage (asset_id, stage, status, run, background)
      SELECT id, 'probe', 'pending', run, true FROM unread
      ON CONFLICT (asset_id, stage) DO UPDATE SET status = 'pending', reason = NULL, payer = NULL,
        background = asset_stage.background OR asset_stage.status <> 'pending';
      INSERT INTO job (tenant_id, queue, name, payload, units, priority)
      SELECT tenant_id, 'ingest', 'ingest.ingest', jsonb_build_object('assetId', id, 'fileId', file_id), 1, CASE WHEN is_media THEN 1 ELSE 2 END
      FROM unread WHERE NOT EXISTS (SELECT FROM job WHERE name = 'ingest.ingest' AND payload ->> 'assetId' = unread.id::text AND failed_at IS NULL);
      DROP TABLE unread;`,
  ),
  // The reason for which a model could not be had quoted the address of its mirror whole. Covers and documents were not
  // moderated, and version 0 has `admin reprocess` do so.
  migration(
    'SafeStages',
    '2026-12-31T00:10Z',
    `
      ${deferred('mirror passwords', "UPDATE asset_stage SET reason = regexp_replace(reason, '://[^ ]*@', '://', 'g') WHERE reason LIKE '%cannot be had%://%@%'")}
      ${deferred('unmoderated files', "UPDATE asset_stage SET version = 0 WHERE stage = 'moderate' AND reason = 'the file is not a picture or a video'")}`,
  ),
];
