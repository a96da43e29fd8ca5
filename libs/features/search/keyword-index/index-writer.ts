import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { longTexts, longTextBytes, matching, searchable, type Library } from '#assets';
import { Database, join, sql, type Sql, type TenantId, type Transaction } from '#platform';
import { facetValues } from '../facets.js';
import { blockOf, blockSize } from './bitmap.js';
import { documentOf, type IndexedAsset, type SearchDocument } from './document.js';
import { tryingIndex } from './lock.js';
import { PostingChanges } from './posting-changes.js';

type Numbered = SearchDocument & { assetId: string; number: number };

/** A batch takes this much text for each change that it may take, and always one document. */
const textBytesPerChange = 1000;

/** The FROM and WHERE clauses of the changes that a library's searches have yet to see. */
export const backlogOf = ({ tenant, confinedTo }: Library): Sql =>
  sql`FROM search_backlog WHERE tenant_id = ${tenant} AND ${confinedTo === undefined ? sql`true` : sql`user_id = ${confinedTo}`}`;

const values = Object.entries({
  ...facetValues('utc'),
  owner: sql`ARRAY[asset.user_id]`,
  state: sql`ARRAY[CASE WHEN ${searchable} THEN 'shown' ELSE 'hidden' END]`,
}).map(([field, array]) => sql`${field}::text, array_remove(${array}, NULL)`);

/** Applies the backlog to the keyword index. */
@Injectable()
export class IndexWriter {
  constructor(private readonly database: Database) {}

  /** Takes up to `limit` of the oldest changes, unless another process is at work. `more` says that it left some that it saw. */
  applyBatch(library: Library, limit: number): Promise<'busy' | 'more' | 'done'> {
    return this.database.transaction(async (tx) => {
      if (!(await tx.value<boolean>(tryingIndex(library.tenant)))) return 'busy';
      const changes = await this.takeChanges(tx, library, limit);
      if (changes.length === 0) return 'done';
      const hasMore = await tx.exists(sql`SELECT ${backlogOf(library)} ORDER BY id LIMIT 1`);
      const withText = new Set(changes.flatMap((change) => (change.withText ? change.assetId : [])));
      await this.reindex(tx, library.tenant, [...new Set(changes.map(({ assetId }) => assetId))], withText);
      return hasMore ? 'more' : 'done';
    });
  }

  /** The next tenant that has a backlog, in the order of their ids. */
  async tenantAfter(previous?: TenantId): Promise<TenantId | undefined> {
    const [tenant] = await this.database.column<TenantId>(sql`
      SELECT tenant_id FROM search_backlog WHERE ${previous ? sql`tenant_id > ${previous}` : sql`true`} ORDER BY tenant_id LIMIT 1`);
    return tenant;
  }

  private takeChanges(
    tx: Transaction,
    library: Library,
    limit: number,
  ): Promise<{ assetId: string; withText: boolean }[]> {
    const bytes = sql`greatest(${longTextBytes(sql`change.asset_id`)}, (SELECT octet_length(text) FROM search_document WHERE asset_id = change.asset_id))`;
    return tx.rows(sql`
      DELETE FROM search_backlog WHERE tenant_id = ${library.tenant} AND id = ANY (ARRAY(
        SELECT id FROM (
          SELECT id, sum(CASE WHEN with_text THEN ${bytes} END) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
          FROM (SELECT * ${backlogOf(library)} ORDER BY id LIMIT ${limit}) change) sized
        WHERE coalesce(bytes_before, 0) < ${limit * textBytesPerChange}))
      RETURNING asset_id, with_text`);
  }

  private async reindex(tx: Transaction, tenant: TenantId, ids: string[], withText: Set<string>): Promise<void> {
    const assets = await tx.rows<IndexedAsset & { id: string; createdAt: Date }>(sql`
      SELECT id, created_at, original_name, title, captions, ai ->> 'summaryLong' AS summary, json_build_object(${join(values, ', ')}) AS values,
        CASE WHEN id = ANY (${[...withText]}) THEN coalesce(${longTexts}, '[]') END AS texts
      FROM unnest(${ids}::uuid[]) AS changed (asset_id), LATERAL (SELECT * ${matching(tenant, { where: sql`id = asset_id` })} OFFSET 0) asset ORDER BY created_at`);
    const stored = await tx.rows<Numbered>(sql`
      SELECT asset_id, number, name, own, captions, place, labels, summary, facets, CASE WHEN asset_id = ANY (${[...withText]}) THEN text END AS text
      FROM search_document WHERE asset_id = ANY (${ids})`);
    const before = new Map(stored.map((document) => [document.assetId, document]));
    let next = await tx.value<number>(sql`
      SELECT coalesce(max(block * ${blockSize} + size), 0) AS next FROM search_block WHERE tenant_id = ${tenant}`);

    const postings = new PostingChanges(tx, tenant);
    const written: (Numbered & { createdAt?: Date })[] = [];
    for (const [at, asset] of assets.entries()) {
      const number = before.get(asset.id)?.number ?? next;
      if (number === next) next++;
      const document = await documentOf(asset);
      await postings.replace(number, before.get(asset.id), document);
      written.push({ ...document, assetId: asset.id, number, createdAt: asset.createdAt });
      before.delete(asset.id);
      if (at % 32 === 31) await setImmediate();
    }
    // A deletion is noted with its text, so an asset that is gone and has no such change in this batch has one in a later batch.
    const gone = [...before.values()].filter(({ assetId }) => withText.has(assetId));
    for (const document of gone) await postings.replace(document.number, document);

    await postings.write();
    await this.writeDocuments(tx, tenant, written, gone);
    await this.writeBlocks(tx, tenant, [...written, ...gone]);
  }

  private async writeDocuments(
    tx: Transaction,
    tenant: TenantId,
    written: Numbered[],
    gone: Numbered[],
  ): Promise<void> {
    await tx.rows(sql`
      WITH deleted AS (DELETE FROM search_document WHERE asset_id = ANY (${gone.map(({ assetId }) => assetId)}))
      INSERT INTO search_document AS old (tenant_id, asset_id, number, name, own, captions, place, labels, summary, facets, text)
      SELECT ${tenant}, * FROM json_to_recordset(${JSON.stringify(written)})
        AS ("assetId" uuid, number int, name text, own text, captions text, place text, labels text, summary text, facets jsonb, text text)
      ON CONFLICT (asset_id) DO UPDATE SET (name, own, captions, place, labels, summary, facets, text) = (
        excluded.name, excluded.own, excluded.captions, excluded.place, excluded.labels, excluded.summary, excluded.facets, coalesce(excluded.text, old.text))`);
  }

  /** A block's size only grows, so that a search under way never takes a deleted asset's number for a new asset's. */
  private async writeBlocks(
    tx: Transaction,
    tenant: TenantId,
    documents: { number: number; createdAt?: Date }[],
  ): Promise<void> {
    // A Date has lost the microseconds.
    await tx.rows(sql`
      INSERT INTO search_block AS old (tenant_id, block, size, oldest, newest)
      SELECT ${tenant}, block, max(number % ${blockSize}) + 1, coalesce(min(added), 'infinity'), coalesce(max(added) + interval '1 ms', '-infinity')
      FROM unnest(${documents.map(({ number }) => blockOf(number))}::int[], ${documents.map(({ number }) => number)}::int[],
        ${documents.map(({ createdAt }) => createdAt?.toISOString())}::timestamptz[]) AS document (block, number, added) GROUP BY block
      ON CONFLICT (tenant_id, block) DO UPDATE SET version = excluded.version,
        size = greatest(old.size, excluded.size), oldest = least(old.oldest, excluded.oldest), newest = greatest(old.newest, excluded.newest)`);
  }
}
