import { matching, type Filter } from '#assets';
import { raw, sql, type Database, type Sql, type TenantId } from '#platform';
import { addPosting, bitmapOf, blockIn, bytesOf, emptyBlocks, type Bitmap } from './bitmap.js';
import type { WordField } from './document.js';
import { keyOfTerm } from './posting-changes.js';
import type { Lookup } from './terms.js';

export interface Block {
  block: number;
  /** It changes with any posting of the block. */
  version: string;
}

/** The documents that a lookup found, by field. */
export type Found = Map<string, Bitmap>;

interface Posting {
  field: string;
  block: number;
  numbers: Buffer;
}

/** Up to this many documents are read by their numbers. More are picked from all of the tenant's. */
const maxListed = 50_000;
const lastCharacter = '\u{10ffff}';

/** A condition on the column `number`. */
export function isIn(documents: Bitmap): Sql {
  const trimmed = documents.clone();
  trimmed.trim();
  const bytes = bytesOf(trimmed.words);
  return sql`CASE WHEN number < ${8 * bytes.length} THEN get_bit(${bytes}::bytea, number) = 1 ELSE false END`;
}

/** Reads one tenant's keyword index, for one search. */
export class IndexReader {
  constructor(
    readonly database: Database,
    readonly tenant: TenantId,
    private readonly blocks: Block[],
    /** Time alone hides these, so the index does not know. */
    readonly expired: Bitmap,
  ) {}

  async lookUp(lookups: Lookup[]): Promise<Found[]> {
    const found = lookups.map((): Found => new Map());
    if (lookups.length === 0) return found;
    const firsts = lookups.map(({ term }) => keyOfTerm(term));
    const lasts = lookups.map(({ term, isPrefix }) => keyOfTerm(term) + (isPrefix ? lastCharacter : ''));
    const postings = await this.database.rows<Posting & { place: number }>(sql`
      SELECT place, posting.*
      FROM unnest(${lookups.map(({ kind }) => kind)}::text[], ${firsts}::text[], ${lasts}::text[]) WITH ORDINALITY AS wanted (kind, first, last, place),
      LATERAL (SELECT field, block, numbers ${this.postings()} AND kind = wanted.kind AND term BETWEEN first AND last OFFSET 0) posting`);
    for (const posting of postings) this.addTo(found[posting.place - 1] ?? new Map<string, Bitmap>(), posting);
    return found;
  }

  /** The words that begin with `start` and match the pattern, with their documents. */
  async wordsLike(start: string, pattern: string): Promise<{ words: string[]; found: Found }> {
    const postings = await this.database.rows<Posting & { term: string }>(sql`
      SELECT term, field, block, numbers ${this.postings()} AND kind = 'word' AND term = ANY (ARRAY(
        SELECT term ${this.postings()} AND kind = 'word' AND term BETWEEN ${start} AND ${start + lastCharacter} AND term ~ ${pattern}))`);
    const found: Found = new Map();
    for (const posting of postings) this.addTo(found, posting);
    return { words: [...new Set(postings.map(({ term }) => term))], found };
  }

  /** Those of the documents in whose field the pattern is found. */
  matchingPattern(documents: Bitmap, field: WordField, pattern: string): Promise<Bitmap> {
    return this.select(documents, sql`${this.rowsOf(documents)} AND ${raw(field)} ~ ${pattern}`);
  }

  withNameContaining(documents: Bitmap, part: string): Promise<Bitmap> {
    return this.select(documents, sql`${this.rowsOf(documents)} AND strpos(name, ${part}) > 0`);
  }

  /** Those of the documents whose assets pass a condition on `asset`. */
  passing(documents: Bitmap, where: Sql): Promise<Bitmap> {
    return this.select(documents, matching(this.tenant, { join: this.joinOf(documents), where }));
  }

  /** Joins `asset` to these documents, as `hit`, which has their `number`. */
  joinOf(documents: Bitmap): Sql {
    return sql`JOIN (SELECT asset_id AS id, number ${this.rowsOf(documents)}) hit ON hit.id = asset.id`;
  }

  /** Keeps their assets. */
  filterFor(documents: Bitmap): Filter {
    const assetIds = sql`SELECT asset_id ${this.rowsOf(documents)}`;
    return { is: 'selected', by: () => assetIds };
  }

  /** The blocks that hold any of the documents. */
  blocksOf(documents: Bitmap): Block[] {
    return this.blocks.filter(({ block }) => !blockIn(documents, block).isEmpty());
  }

  /** The FROM and WHERE clauses of the tenant's postings. */
  postings(): Sql {
    return sql`FROM search_posting WHERE tenant_id = ${this.tenant}`;
  }

  private addTo(found: Found, { field, block, numbers }: Posting): void {
    found.set(field, addPosting(found.get(field) ?? emptyBlocks(this.blocks.length), block, numbers));
  }

  private rowsOf(documents: Bitmap): Sql {
    const isWanted = documents.size() > maxListed ? isIn(documents) : sql`number = ANY (${documents.array()}::int[])`;
    return sql`FROM search_document WHERE tenant_id = ${this.tenant} AND ${isWanted}`;
  }

  /** The numbers come as one value, which is many times quicker to read than a row for each. */
  private async select(among: Bitmap, rows: Sql): Promise<Bitmap> {
    const selected = bitmapOf();
    if (among.isEmpty()) return selected;
    const bytes = await this.database.value<Buffer>(
      sql`SELECT coalesce(string_agg(int4send(number), ''), '') AS numbers ${rows}`,
    );
    for (let at = 0; at < bytes.length; at += 4) selected.add(bytes.readInt32BE(at));
    return selected;
  }
}
