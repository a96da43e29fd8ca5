import { Injectable } from '@nestjs/common';
import { Database, sql, type Session } from '#platform';

const batchSize = 200;

/**
 * The first release kept an asset's stages and long text in its own row. Readers look in both places, so moving them
 * is invisible, and can be done a few rows at a time.
 */
@Injectable()
export class LegacyRows {
  constructor(private readonly database: Database) {}

  /** A stage that was pending loses its job, and gets a new one when the asset is next advanced. */
  async move(session: Session, ids: string[]): Promise<void> {
    await session.rows(sql`
      WITH legacy AS (
        SELECT id, tenant_id, user_id, run, duplicate, stages, pages, transcript, ai ->> 'summaryModel' AS summary_model FROM asset
        WHERE id = ANY (${ids}) AND (stages <> '{}' OR pages IS NOT NULL OR transcript IS NOT NULL) ORDER BY id FOR NO KEY UPDATE),
      stages AS (
        INSERT INTO asset_stage (asset_id, stage, status, reason, run, payer, model, version)
        SELECT id, key, value ->> 'status', value ->> 'reason', run, CASE WHEN run > 1 OR NOT duplicate THEN user_id END,
          CASE WHEN key = 'summarize' THEN nullif(summary_model, 'excerpt') END,
          CASE WHEN value ->> 'status' = 'done' THEN 1 WHEN value ->> 'reason' ~ 'SAFELIGHT_[A-Z_]+_MODEL|is not installed' THEN 0 END
        FROM legacy, jsonb_each(stages)
        ON CONFLICT (asset_id, stage) DO UPDATE SET status = excluded.status, reason = excluded.reason, run = excluded.run, queue = NULL),
      texts AS (
        INSERT INTO asset_text (asset_id, tenant_id, pages, transcript)
        SELECT id, tenant_id, pages, transcript FROM legacy WHERE pages IS NOT NULL OR transcript IS NOT NULL
        ON CONFLICT (asset_id) DO UPDATE
        SET pages = coalesce(excluded.pages, asset_text.pages), transcript = coalesce(excluded.transcript, asset_text.transcript))
      UPDATE asset SET stages = '{}', pages = NULL, transcript = NULL FROM legacy WHERE asset.id = legacy.id`);
  }

  /** Goes on through the table for some seconds. Assets that are still being processed move with their next job. */
  async moveSome(seconds: number): Promise<void> {
    for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline;) {
      const cursor = await this.database.row<{ afterId: string }>(
        sql`SELECT after_id FROM legacy_cursor WHERE not_before <= now()`,
      );
      if (!cursor) return;
      const rows = await this.database.rows<{ id: string; busy: boolean }>(sql`
        SELECT id, stages @? '$.* ? (@.status == "pending")' AS busy FROM asset WHERE id > ${cursor.afterId} ORDER BY id LIMIT ${batchSize}`);
      await this.move(
        this.database,
        rows.flatMap(({ id, busy }) => (busy ? [] : id)),
      );
      const last = rows[batchSize - 1];
      await this.database.rows(
        last ? sql`UPDATE legacy_cursor SET after_id = ${last.id}` : sql`DELETE FROM legacy_cursor`,
      );
    }
  }
}
