import { Injectable } from '@nestjs/common';
import { sql, type Session, type Transaction } from '#platform';
import type { StageState, StageStates } from './stage-state.js';

/** The rows of `asset_stage`. They are written only while their asset is locked. */
@Injectable()
export class StageRepository {
  async of(session: Session, assetId: string): Promise<StageStates> {
    const rows = await session.rows<StageState & { stage: string }>(sql`
      SELECT stage, status, reason, run, payer, background, queue, model, version, charged FROM asset_stage WHERE asset_id = ${assetId}`);
    return Object.fromEntries(
      rows.map(({ stage, ...state }) => [stage, { ...state, reason: state.reason ?? undefined }]),
    );
  }

  /** Writes those that are not the very objects that were read. */
  async save(tx: Transaction, assetId: string, read: StageStates, stages: StageStates): Promise<void> {
    const changed = Object.entries(stages).flatMap(([stage, state]) =>
      state === read[stage] ? [] : { stage, ...state },
    );
    if (changed.length === 0) return;
    await tx.rows(sql`
      INSERT INTO asset_stage (asset_id, stage, status, reason, run, payer, background, queue, model, version, charged)
      SELECT ${assetId}, stage, status, reason, run, payer, coalesce(background, false), queue, model, version, coalesce(charged, 0)
      FROM json_populate_recordset(NULL::asset_stage, ${JSON.stringify(changed, wellFormed)})
      ON CONFLICT (asset_id, stage) DO UPDATE SET (status, reason, run, payer, background, queue, model, version, charged) =
        (excluded.status, excluded.reason, excluded.run, excluded.payer, excluded.background, excluded.queue, excluded.model, excluded.version, excluded.charged)`);
  }

  /** For a result that was replaced outside the pipeline. */
  async setModel(tx: Transaction, assetId: string, stage: string, model: string): Promise<void> {
    await tx.rows(sql`UPDATE asset_stage SET model = ${model} WHERE asset_id = ${assetId} AND stage = ${stage}`);
  }
}

/** A reason may quote a file's bytes, cut anywhere. */
const wellFormed = (_: string, value: unknown): unknown => (typeof value === 'string' ? value.toWellFormed() : value);
