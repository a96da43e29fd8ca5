import { Injectable } from '@nestjs/common';
import { writeJob } from '#jobs';
import { assignments, Database, sql, type Session, type Transaction } from '#platform';
import type { Source } from '../source.js';

/** Where a sync's job goes on from. It tries again the files that could not be fetched or copied, lists, and then checks what was not listed. */
export type Position =
  | { step: 'retry'; afterId: string }
  | { step: 'list'; cursor?: string; lastKey: string; hasFiles: boolean }
  | { step: 'remove' };

export const firstId = '00000000-0000-0000-0000-000000000000';
export const beginning: Position = { step: 'retry', afterId: firstId };

export interface Sync {
  /** Null once its job has ended. */
  position: Position | null;
  /** It was asked for again meanwhile, and a file may have come behind the listing. */
  isWantedAgain: boolean;
  added: number;
  changed: number;
  removed: number;
  hasFailed: boolean;
  message: string | null;
  startedAt: Date;
  listedAt: Date | null;
}

/** The rows of `source_sync`. */
@Injectable()
export class SyncRepository {
  constructor(private readonly database: Database) {}

  find(sourceId: string, session: Session = this.database): Promise<Sync | undefined> {
    return session.row(sql`SELECT * FROM source_sync WHERE source_id = ${sourceId}`);
  }

  /** A sync that is still listing goes on, and then lists once more. */
  async start(tx: Transaction, { id: sourceId, tenantId }: Pick<Source, 'id' | 'tenantId'>): Promise<void> {
    await tx.lock(`sync/${sourceId}`);
    if ((await this.find(sourceId, tx))?.position) return this.update(tx, sourceId, { isWantedAgain: true });
    await tx.rows(sql`DELETE FROM source_sync WHERE source_id = ${sourceId}`);
    await tx.rows(sql`INSERT INTO source_sync (source_id, position) VALUES (${sourceId}, ${beginning})`);
    await writeJob(tx, tenantId, { name: 'source.sync', payload: { sourceId } });
  }

  /** Ends its job's part, unless it is wanted again. Gives whether it has. */
  async finish(tx: Transaction, sourceId: string, message: string | null = null): Promise<boolean> {
    await tx.lock(`sync/${sourceId}`);
    const { isWantedAgain = false } = (await this.find(sourceId, tx)) ?? {};
    const ended = { position: null, message, listedAt: sql`clock_timestamp()` };
    await tx.rows(sql`
      UPDATE source_sync SET ${assignments(isWantedAgain ? { position: beginning, isWantedAgain: false } : ended)} WHERE source_id = ${sourceId}`);
    return !isWantedAgain;
  }

  async update(tx: Transaction, sourceId: string, changes: Partial<Sync>): Promise<void> {
    await tx.rows(sql`UPDATE source_sync SET ${assignments(changes)} WHERE source_id = ${sourceId}`);
  }

  async count(tx: Transaction, sourceId: string, what: 'added' | 'changed' | 'removed', more = 1): Promise<void> {
    const column = { added: sql`added`, changed: sql`changed`, removed: sql`removed` }[what];
    await tx.rows(sql`UPDATE source_sync SET ${column} = ${column} + ${more} WHERE source_id = ${sourceId}`);
  }

  /** The sources, of any tenant, whose `syncEverySeconds` has passed since their last listing. */
  due(): Promise<Pick<Source, 'id' | 'tenantId'>[]> {
    return this.database.rows(sql`
      SELECT id, tenant_id FROM source LEFT JOIN source_sync ON source_id = id
      WHERE sync_every_seconds IS NOT NULL AND NOT is_deleted AND position IS NULL
        AND coalesce(listed_at, started_at, 'epoch') < now() - make_interval(secs => sync_every_seconds)`);
  }
}
