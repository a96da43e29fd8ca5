import { types } from 'mime-types';
import { BadInput, join, raw, sql, type Sql } from '#platform';
import { formatNamed, formatOfType } from '../../urls/cloudinary/formats.js';
import { entryOf } from '../../urls/values.js';
import * as columns from '../resources/columns.js';
import type { Expression } from './expression.js';

type Term = Expression & { is: 'term' };

const texts: Record<string, Sql> = {
  public_id: columns.publicId,
  folder: columns.folder,
  asset_folder: columns.assetFolder,
  filename: columns.fileName,
  display_name: columns.displayName,
  resource_type: columns.resourceType,
  type: columns.accessType,
  asset_id: sql`replace(asset.id::text, '-', '')`,
  status: sql`'active'`,
};
/** With `:`, these match by their words, whatever their case. The others match only as a whole. */
const worded = ['filename', 'display_name'];

const amountIn =
  (units: Record<string, number>) =>
  (value: string): number => {
    const [, amount, unit = ''] = /^(\d{1,15}(?:\.\d{1,15})?)([a-z]{0,2})$/.exec(value.toLowerCase()) ?? [];
    return Number(amount) * (unit ? (entryOf(units, unit) ?? NaN) : 1);
  };

const secondsAgo = amountIn({ s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 });

/** A date, a time, Unix seconds, or a time ago such as `1d`. */
function timeIn(value: string, now: number): number {
  if (/^\d+$/.test(value)) return Number(value);
  if (!/^\d{4}-\d\d-\d\d/.test(value)) return now / 1000 - secondsAgo(value);
  return Date.parse(/T[\d:.]+$/.test(value) ? `${value}Z` : value) / 1000;
}

export const numbers: Record<string, [column: Sql, read: (value: string, now: number) => number]> = {
  bytes: [sql`asset.size`, amountIn({ b: 1, kb: 1024, mb: 1024 ** 2, gb: 1024 ** 3 })],
  width: [sql`asset.width`, amountIn({})],
  height: [sql`asset.height`, amountIn({})],
  pixels: [sql`(asset.width::bigint * asset.height)`, amountIn({ p: 1, m: 1e6 })],
  aspect_ratio: [sql`round(asset.width::numeric / nullif(asset.height, 0), 5)`, amountIn({})],
  duration: [columns.duration, amountIn({ s: 1, m: 60 })],
  created_at: [columns.createdAt, timeIn],
  uploaded_at: [columns.createdAt, timeIn],
};

export const sortColumn = (field: string): Sql | undefined => entryOf(numbers, field)?.[0] ?? entryOf(texts, field);

const wordsOf = (text: Sql): Sql =>
  sql`(' ' || btrim(regexp_replace(fold(${text}), '[[:punct:][:space:]]+', ' ', 'g')))`;

function matches(column: Sql, { operator, value, isPrefix, field = '' }: Term, byWords: boolean): Sql {
  if (operator !== ':' && operator !== '=')
    throw new BadInput(`Query Error: ${field} cannot be compared with ${operator}`);
  if (byWords && operator === ':') {
    const wanted = wordsOf(sql`${value}::text`);
    return sql`strpos(${wordsOf(column)} || ' ', ${wanted} || ${isPrefix ? '' : ' '}) > 0`;
  }
  return isPrefix ? sql`starts_with(${column}, ${value})` : sql`${column} = ${value}`;
}

const inTags = (term: Term): Sql =>
  sql`EXISTS (SELECT FROM unnest(asset.tags) AS tag WHERE ${matches(sql`tag`, term, true)})`;

const inContext = (part: Sql, term: Term): Sql =>
  sql`EXISTS (SELECT FROM jsonb_each_text(${columns.context}) WHERE ${matches(part, term, true)})`;

function hasFormat({ value, operator, isPrefix }: Term): Sql {
  if (isPrefix || (operator !== ':' && operator !== '=')) throw new BadInput('Query Error: format must be given whole');
  const format = formatNamed(value);
  const known = [...Object.values(types), 'video/matroska', 'audio/flac'].filter(
    (type) => formatOfType(type) === format,
  );
  const ofRaw = sql`right(lower(${columns.publicId}), ${format.length + 1}) = ${`.${format}`}`;
  return sql`CASE WHEN ${columns.resourceType} = 'raw' THEN ${ofRaw} ELSE asset.mime_type = ANY (${known}) END`;
}

function termToSql(term: Term, now: number): Sql {
  const { field, operator, value, isPrefix } = term;
  if (field === undefined) {
    // As in `-tags`, a field's name alone asks whether it has a value.
    if (value === 'tags') return sql`cardinality(asset.tags) > 0`;
    if (value === 'context') return sql`${columns.context} <> '{}'`;
    if (value.startsWith('context.')) return sql`${columns.context} ? ${value.slice('context.'.length)}`;
    const named = [columns.publicId, columns.displayName].map((column) => matches(column, term, true));
    return sql`(${join([...named, inTags(term), inContext(sql`value`, term)], ' OR ')})`;
  }
  if (field === 'tags') return inTags(term);
  if (field === 'format') return hasFormat(term);
  if (field === 'context') return inContext(sql`key`, term);
  if (field.startsWith('context.'))
    return matches(sql`(${columns.context} ->> ${field.slice('context.'.length)}::text)`, term, true);
  if (field === 'status' && value !== 'active')
    throw new BadInput('Safelight does not support searching for a status other than active');

  const text = entryOf(texts, field);
  // `folder:a/*` is the folder and all that are in it.
  if (text && field.endsWith('folder') && isPrefix) return matches(sql`(${text} || '/')`, term, false);
  if (text) return matches(text, term, worded.includes(field));
  const [column, read] = entryOf(numbers, field) ?? [];
  if (!column || !read) throw new BadInput(`Safelight does not support searching by ${field}`);
  const number = read(value, now);
  if (Number.isNaN(number) || isPrefix)
    throw new BadInput(`Query Error: ${value.slice(0, 60).toWellFormed()} is no value of ${field}`);
  return sql`${column} ${raw(operator === ':' ? '=' : operator)} ${number}::float8`;
}

/** A condition on `asset`. */
export function conditionOf(expression: Expression, now: number): Sql {
  if (expression.is === 'term') return termToSql(expression, now);
  if (expression.is === 'not') return sql`((${conditionOf(expression.of, now)}) IS NOT TRUE)`;
  const parts = expression.of.map((part) => conditionOf(part, now));
  return expression.is === 'all'
    ? sql`(${join([sql`true`, ...parts], ' AND ')})`
    : sql`(${join([sql`false`, ...parts], ' OR ')})`;
}
