import { matching, orderBy, type SortName } from '#assets';
import { sql, type Sql } from '#platform';
import { bitmapOf, type Bitmap } from './bitmap.js';
import { isIn, type IndexReader } from './index-reader.js';

/** So few are sorted sooner than they could be picked. */
const few = 200;

/** No asset of these documents was added outside this time. It lets a walk pass over the years in which there are none. */
function addedSpanOf(index: IndexReader, documents: Bitmap): Sql {
  const held = index.blocksOf(documents).map(({ block }) => block);
  const rows = sql`FROM search_block WHERE tenant_id = ${index.tenant} AND block = ANY (${held})`;
  return sql`asset.created_at BETWEEN (SELECT min(oldest) ${rows}) AND (SELECT max(newest) ${rows})`;
}

/**
 * The first `count` of the documents in an order. It walks the order's index, which soon meets enough where they are
 * common. After as many steps as sorting them all would take, it does that.
 */
export async function firstDocuments(
  index: IndexReader,
  documents: Bitmap,
  sort: SortName,
  count: number,
): Promise<Bitmap> {
  const { database, tenant } = index;
  const size = documents.size();
  if (size <= count) return documents;
  if (size > Math.max(few, 2 * count)) {
    const span = sort.startsWith('added') ? addedSpanOf(index, documents) : sql`true`;
    const walked = await database.column<number>(sql`
      SELECT number FROM (
        SELECT (SELECT number FROM search_document WHERE asset_id = asset.id) ${matching(tenant, { where: sql`trashed_at IS NULL AND ${span}` })}
        ORDER BY ${orderBy(sort)} LIMIT ${size}) walk
      WHERE ${isIn(documents)} LIMIT ${count}`);
    if (walked.length === count) return bitmapOf(walked);
  }
  const rows = matching(tenant, { join: index.joinOf(documents), where: sql`true` });
  return bitmapOf(await database.column<number>(sql`SELECT number ${rows} ORDER BY ${orderBy(sort)} LIMIT ${count}`));
}
