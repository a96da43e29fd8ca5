import { Injectable } from '@nestjs/common';
import { writeJob } from '#jobs';
import { assignments, Database, insertion, sql, type Session, type Sql, type Transaction } from '#platform';
import type { FoundFile } from '../readers/reader.js';
import type { Source } from '../source.js';

/** What is known of one file of a source. */
export interface SourceFile {
  sourceId: string;
  key: string;
  /** Of the bytes that its asset has. */
  tag: string;
  /**
   * A `present` file has or had an asset, and gets no other, so that a takedown lasts. A `missing` one had its asset
   * trashed when the source lost it. A `refused` one could not be given an asset.
   */
  state: 'present' | 'missing' | 'refused';
  assetId: string | null;
  /** Why it was refused, or why its latest bytes could not replace its asset's. */
  error: string | null;
  /** The latest sync waits for its check, and counts the result. */
  isOfSync: boolean;
}

export type CheckResult = Partial<Pick<SourceFile, 'tag' | 'state' | 'error'>>;

/** A check whose job was removed by hand is forgotten after this long. */
const isChecking = sql`coalesce(checking_since > now() - interval '24 hours', false)`;
const rowOf = ({ sourceId, key }: Pick<SourceFile, 'sourceId' | 'key'>): Sql =>
  sql`source_id = ${sourceId} AND key = ${key}`;
const named = (keys: string[]): Sql => sql`(key = ANY (${keys}) OR composed_key = ANY (${keys}))`;

/** The rows of `source_file`. */
@Injectable()
export class SourceFileRepository {
  constructor(private readonly database: Database) {}

  find(sourceId: string, key: string, session: Session = this.database): Promise<SourceFile | undefined> {
    return session.row(sql`SELECT * FROM source_file WHERE ${rowOf({ sourceId, key })}`);
  }

  /** However its accents are encoded. */
  findByName(sourceId: string, key: string): Promise<SourceFile | undefined> {
    return this.database.row(sql`
      SELECT * FROM source_file WHERE source_id = ${sourceId} AND ${named([key.normalize()])} ORDER BY state = 'present' DESC LIMIT 1`);
  }

  /** `isDue` says that it should be checked before it is served. A copy is checked only after a purge. */
  ofAsset(assetId: string): Promise<(SourceFile & { isDue: boolean; isChecking: boolean }) | undefined> {
    return this.database.row(sql`
      SELECT source_file.*, ${isChecking} AS is_checking, state = 'present' AND NOT ${isChecking}
        AND (checked_at <= purged_at OR (mode = 'link' AND checked_at < now() - make_interval(secs => revalidate_seconds))) AS is_due
      FROM source_file JOIN source ON source.id = source_id WHERE asset_id = ${assetId}`);
  }

  async save(tx: Transaction, file: Omit<SourceFile, 'isOfSync'>): Promise<void> {
    const { sourceId, key, ...rest } = file;
    const composedKey = key.normalize() === key ? null : key.normalize();
    await tx.rows(sql`
      INSERT INTO source_file ${insertion({ ...file, composedKey })}
      ON CONFLICT (source_id, key) DO UPDATE SET ${assignments({ ...rest, composedKey })}, checked_at = now()`);
  }

  /** One that has an asset in the trash keeps it. */
  async refuse(tx: Transaction, sourceId: string, { key, tag }: FoundFile, error: string): Promise<void> {
    await tx.rows(sql`
      INSERT INTO source_file ${insertion({ sourceId, key, tag, state: 'refused', error })}
      ON CONFLICT (source_id, key) DO UPDATE SET error = ${error} WHERE source_file.error IS DISTINCT FROM ${error}`);
  }

  /** Writes a job that compares the file with its asset, unless one is under way. */
  async startCheck(
    tx: Transaction,
    { id: sourceId, tenantId }: Pick<Source, 'id' | 'tenantId'>,
    key: string,
    { isOfSync = false, differingFileId }: { isOfSync?: boolean; differingFileId?: string } = {},
  ): Promise<void> {
    // Bytes that have just failed their checks are not fetched again for each visitor.
    const isResting = differingFileId
      ? sql`error IS NOT NULL AND checked_at > now() - interval '1 minute'`
      : sql`false`;
    const file = await tx.row<{ isChecking: boolean }>(sql`
      SELECT ${isChecking} AS is_checking FROM source_file WHERE ${rowOf({ sourceId, key })} AND NOT (${isResting}) FOR NO KEY UPDATE`);
    if (!file) return;
    await tx.rows(sql`
      UPDATE source_file SET checking_since = ${file.isChecking ? sql`checking_since` : sql`now()`}, is_of_sync = is_of_sync OR ${isOfSync}, is_unlisted = false
      WHERE ${rowOf({ sourceId, key })}`);
    if (!file.isChecking)
      await writeJob(tx, tenantId, { name: 'source.check', payload: { sourceId, key, differingFileId } });
  }

  /** The check goes on until the replacement ends. */
  async awaitReplacement(tx: Transaction, file: SourceFile, replacementId: string, tag: string): Promise<void> {
    await tx.rows(
      sql`UPDATE source_file SET replacement_id = ${replacementId}, replacement_tag = ${tag} WHERE ${rowOf(file)}`,
    );
  }

  awaiting(tx: Transaction, replacementId: string): Promise<(SourceFile & { replacementTag: string }) | undefined> {
    return tx.row(sql`SELECT * FROM source_file WHERE replacement_id = ${replacementId}`);
  }

  /** It counts as checked when the check began, so a purge meanwhile is not lost. Gives whether a sync was waiting for it. */
  async endCheck(tx: Transaction, file: Pick<SourceFile, 'sourceId' | 'key'>, result: CheckResult): Promise<boolean> {
    const [isOfSync = false] = await tx.column<boolean>(
      sql`SELECT is_of_sync FROM source_file WHERE ${rowOf(file)} FOR NO KEY UPDATE`,
    );
    await tx.rows(sql`
      UPDATE source_file SET ${assignments({ error: null, ...result })}, checked_at = coalesce(checking_since, now()), checking_since = NULL,
        replacement_id = NULL, replacement_tag = NULL, is_of_sync = false WHERE ${rowOf(file)}`);
    return isOfSync;
  }

  async setError(tx: Transaction, file: Pick<SourceFile, 'sourceId' | 'key'>, error: string | null): Promise<void> {
    await tx.rows(sql`UPDATE source_file SET error = ${error} WHERE ${rowOf(file)}`);
  }

  async markFresh(file: SourceFile, secondsAgo: number): Promise<void> {
    await this.database.rows(
      sql`UPDATE source_file SET checked_at = now() - make_interval(secs => ${secondsAgo}) WHERE ${rowOf(file)}`,
    );
  }

  /** Has these checked at their next request. Gives the ids of their assets. */
  markStale(tx: Transaction, sourceId: string, keys: string[]): Promise<string[]> {
    return tx.column(sql`
      UPDATE source_file SET checked_at = 'epoch' WHERE source_id = ${sourceId} AND ${named(keys)} AND asset_id IS NOT NULL RETURNING asset_id`);
  }

  /** The keys of a page that need an asset, and those whose asset has other bytes. */
  differing(sourceId: string, files: FoundFile[]): Promise<{ key: string; hasAsset: boolean }[]> {
    return this.database.rows(sql`
      SELECT listed.key, coalesce(state = 'present', false) AS has_asset
      FROM unnest(${files.map(({ key }) => key)}::text[], ${files.map(({ tag }) => tag)}::text[]) AS listed (key, tag)
      LEFT JOIN LATERAL (SELECT state, tag, asset_id FROM source_file WHERE source_id = ${sourceId} AND key = listed.key LIMIT 1) known ON true
      WHERE state IS DISTINCT FROM 'present' OR (known.tag <> listed.tag AND asset_id IS NOT NULL)`);
  }

  /** Notes the files that should have been among these keys: those after `after`, and up to `last` if more are to come. */
  async markUnlisted(tx: Transaction, sourceId: string, keys: string[], after: string, last?: string): Promise<void> {
    await tx.rows(sql`
      UPDATE source_file SET is_unlisted = true
      WHERE source_id = ${sourceId} AND key > ${after} AND ${last === undefined ? sql`true` : sql`key <= ${last}`}
        AND (state = 'refused' OR (state = 'present' AND asset_id IS NOT NULL)) AND key NOT IN (SELECT unnest(${keys}::text[]))`);
  }

  async clearUnlisted(tx: Transaction, sourceId: string): Promise<void> {
    await tx.rows(sql`UPDATE source_file SET is_unlisted = false WHERE source_id = ${sourceId} AND is_unlisted`);
  }

  /** Forgets the refused files that are gone, and gives some of the others that were not listed. */
  async takeUnlisted(tx: Transaction, sourceId: string, limit: number): Promise<string[]> {
    const unlisted = sql`source_id = ${sourceId} AND is_unlisted`;
    await tx.rows(sql`DELETE FROM source_file WHERE ${unlisted} AND state = 'refused'`);
    return tx.column(sql`SELECT key FROM source_file WHERE ${unlisted} LIMIT ${limit}`);
  }

  isAwaitedBySync(sourceId: string): Promise<boolean> {
    return this.database.exists(
      sql`SELECT FROM source_file WHERE source_id = ${sourceId} AND is_of_sync AND ${isChecking} LIMIT 1`,
    );
  }

  /** The first that have an error, each with the number of all that do. */
  failures(
    sourceId: string,
    limit: number,
  ): Promise<(Pick<SourceFile, 'key' | 'assetId'> & { error: string; total: number })[]> {
    return this.database.rows(sql`
      SELECT key, asset_id, error, count(*) OVER () AS total FROM source_file
      WHERE source_id = ${sourceId} AND error IS NOT NULL AND (state = 'refused' OR asset_id IS NOT NULL) ORDER BY key LIMIT ${limit}`);
  }
}
