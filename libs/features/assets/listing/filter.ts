import { join, sql, type Sql, type TenantId } from '#platform';
import type { AssetStatus } from '../asset.js';
import { prefixOf } from '../paths/path.js';
import { addedBetween, capturedBetween, type TimeBound } from './time-filter.js';

export type Scalar = string | number | boolean | null;

const widthToHeight = { landscape: sql`>`, portrait: sql`<`, square: sql`=` };
const measured = {
  width: sql`asset.width`,
  height: sql`asset.height`,
  size: sql`asset.size`,
  duration: sql`(asset.media ->> 'duration')::float8`,
};
export const measures = Object.keys(measured) as (keyof typeof measured)[];

/** Which assets are wanted. Listing and search both parse their parameters into this. */
export type Filter =
  | { is: 'all' | 'any'; of: Filter[] }
  | { is: 'not'; of: Filter }
  | { is: 'tag' | 'type' | 'name' | 'face' | 'label' | 'place' | 'text' | 'style' | 'owner'; text: string }
  | { is: 'path'; path: string }
  /** With `isFlat`, not those of the folders in it. */
  | { is: 'folder'; folder: string; isFlat?: boolean }
  | { is: 'camera'; part: 'make' | 'model'; text: string }
  /** By a subquery of ids, from a feature that has a table of its own. */
  | { is: 'selected'; by: (tenant: TenantId) => Sql }
  /** Cells of the colour cube, as `colourCellsNear` gives them. */
  | { is: 'colour'; cells: number[] }
  | { is: 'near'; lat: number; lon: number; km: number }
  /** A box whose west edge is east of its east edge crosses the 180th meridian. */
  | { is: 'within'; north: number; south: number; east: number; west: number }
  /** `to` is not included. */
  | { is: 'added' | 'captured'; from?: TimeBound; to?: TimeBound }
  | { is: 'among' | 'except'; ids: string[] }
  | { is: 'orientation'; orientation: keyof typeof widthToHeight }
  /** Each bound is included. An asset that has no such measure is in no range. */
  | { is: 'range'; measure: keyof typeof measured; min?: number; max?: number }
  | { is: 'private'; isPrivate: boolean }
  | { is: 'rating'; least: number }
  | { is: 'metadata'; key: string; values: Scalar[] }
  | { is: 'status'; status: AssetStatus }
  | { is: 'key'; keyId: string | null };

export const allOf = (filters: (Filter | false | '' | undefined)[]): Filter => ({
  is: 'all',
  of: filters.filter((filter) => typeof filter === 'object'),
});

export const isEmpty = (filter: Filter): boolean => filter.is === 'all' && filter.of.every(isEmpty);

/** Lets the trigram index of a column that holds the text narrow a slower test. */
const within = (column: Sql, text: string, test: Sql): Sql =>
  sql`(${column} LIKE containing(${text.replace(/\s+/g, ' ')}) AND ${test})`;

function hasName(names: Sql, text: string): Sql {
  const isAmong = sql`EXISTS (SELECT FROM unnest(${names}) AS name WHERE fold(name) = fold(${text}))`;
  return within(sql`asset.keywords`, text, isAmong);
}

/** The ids of the assets whose row in `asset_text` passes. PostgreSQL would test a plain equality last, after reading every tenant's text. */
const withText = (tenant: TenantId, test: Sql): Sql =>
  sql`SELECT asset_id FROM asset_text asset WHERE tenant_id = ANY (${[tenant]}) AND ${test}`;

/** Whose assets are searched: a tenant's, or only those of one of its end users. */
export interface Library {
  tenant: TenantId;
  confinedTo?: string;
}

const earthKm = 6371;
const lat = sql`(asset.location ->> 'lat')::float8`;
const lon = sql`(asset.location ->> 'lon')::float8`;

/** The cells cover a fifth of the picture. */
const hasColour = (cells: number[]): Sql => sql`(
  SELECT sum(asset.color_shares[place]) FROM unnest(asset.colors) WITH ORDINALITY AS main (hex, place)
  WHERE get_bit(${bitsOf(cells)}::varbit, ('x' || substr(hex, 2, 1) || substr(hex, 4, 1) || substr(hex, 6, 1))::bit(12)::int) = 1) >= 0.2`;

function bitsOf(cells: number[]): string {
  const bits = Array<number>(4096).fill(0);
  for (const cell of cells) bits[cell] = 1;
  return bits.join('');
}

/** A range, which the index serves. `0` is the character after the slash. */
function inFolder(folder: string, isFlat = false): Sql {
  const isUnder = folder
    ? sql`asset.path > ${prefixOf(folder)} AND asset.path < ${`${folder}0`}`
    : sql`asset.path IS NOT NULL`;
  return isFlat
    ? sql`(${isUnder} AND strpos(substr(asset.path, length(${prefixOf(folder)}) + 1), '/') = 0)`
    : sql`(${isUnder})`;
}

/** A condition on `asset`. */
export function toSql(filter: Filter, tenant: TenantId): Sql {
  const each = (filters: Filter[]): Sql[] => filters.map((one) => toSql(one, tenant));
  switch (filter.is) {
    case 'all':
      return sql`(${join([sql`true`, ...each(filter.of)], ' AND ')})`;
    case 'any':
      return sql`(${join([sql`false`, ...each(filter.of)], ' OR ')})`;
    case 'not':
      // An asset that lacks a value does not match a test of it.
      return sql`(${toSql(filter.of, tenant)}) IS NOT TRUE`;
    case 'tag':
      return sql`asset.tags @> ARRAY[${filter.text}]::text[]`;
    case 'type':
      return sql`starts_with(asset.mime_type, ${filter.text.toLowerCase()})`;
    case 'name':
      return sql`(asset.keywords LIKE containing(${filter.text}) AND fold(asset.original_name) LIKE containing(${filter.text}))`;
    case 'face':
      return hasName(sql`asset.people`, filter.text);
    case 'label':
      return hasName(sql`asset.labels`, filter.text);
    case 'place':
      return within(sql`asset.keywords`, filter.text, sql`fold(asset.location_string) LIKE containing(${filter.text})`);
    case 'text': {
      const inPages = within(sql`folded_lines(asset.pages)`, filter.text, sql`true`);
      return sql`asset.id IN (${withText(tenant, within(sql`asset.body`, filter.text, inPages))})`;
    }
    case 'style':
      return sql`asset.ai ->> 'style' = ${filter.text}`;
    case 'owner':
      return sql`asset.user_id = ${filter.text}`;
    case 'path':
      return sql`asset.path = ${filter.path}`;
    case 'folder':
      return inFolder(filter.folder, filter.isFlat);
    case 'camera':
      return filter.part === 'make'
        ? sql`starts_with(fold(asset.camera_make) || ' ', fold(${filter.text}) || ' ')`
        : sql`fold(${filter.text}) IN (fold(asset.camera_model), fold(asset.camera_make || ' ' || asset.camera_model), replace(fold(asset.camera_model), fold(split_part(asset.camera_make, ' ', 1)) || ' ', ''))`;
    case 'selected':
      // Under OR or NOT, a long list for IN would be read again for each asset.
      return sql`EXISTS (SELECT FROM (${filter.by(tenant)}) selected (id) WHERE selected.id = asset.id)`;
    case 'colour':
      return hasColour(filter.cells);
    case 'near':
      return sql`2 * ${earthKm}::float8 * asin(least(1, sqrt(
        sind((${lat} - ${filter.lat}) / 2) ^ 2 + cosd(${lat}) * cosd(${filter.lat}) * sind((${lon} - ${filter.lon}) / 2) ^ 2))) <= ${filter.km} AND asset.location IS NOT NULL`;
    case 'within':
      return sql`(${lat} BETWEEN ${filter.south} AND ${filter.north} AND (${lon} >= ${filter.west} ${filter.west <= filter.east ? sql`AND` : sql`OR`} ${lon} <= ${filter.east}))`;
    case 'added':
      return addedBetween(filter.from, filter.to);
    case 'captured':
      return capturedBetween(filter.from, filter.to);
    case 'among':
      return sql`asset.id = ANY (${filter.ids})`;
    case 'except':
      return sql`asset.id <> ALL (${filter.ids})`;
    case 'orientation':
      return sql`asset.width ${widthToHeight[filter.orientation]} asset.height`;
    case 'range':
      return sql`${measured[filter.measure]} BETWEEN ${filter.min ?? 0}::float8 AND ${filter.max ?? Infinity}::float8`;
    case 'private':
      return sql`asset.requires_signature = ${filter.isPrivate}`;
    case 'rating':
      return sql`substring(asset.metadata ->> 'rating' FROM '^[0-9](?:[.][0-9]+)?$')::numeric >= ${filter.least}`;
    case 'metadata':
      return sql`asset.metadata @> ANY (${shapesOf(filter.key, filter.values)}::jsonb[])`;
    case 'status':
      return sql`asset.status = ${filter.status}`;
    case 'key':
      return filter.keyId ? sql`asset.key_id = ${filter.keyId}` : sql`asset.key_id IS NULL`;
  }
}

/** A query string has only text, so `"5"` and `5` are one value, as are `"true"` and `true`. */
function spellingsOf(value: Scalar): Scalar[] {
  if (value === null) return [null];
  const text = String(value);
  return [
    text,
    ...[Number(text), true, false].filter((other) => String(other) === text && JSON.stringify(other) === text),
  ];
}

/** The JSON that matching metadata contains: the value or a list with it, under the dotted key or down its path. */
function shapesOf(key: string, values: Scalar[]): string[] {
  const leaves = values.flatMap(spellingsOf).flatMap((value) => [value, [value]]);
  const shapes = [[key], key.split('.')].flatMap((path) =>
    leaves.map((leaf) => path.reduceRight<unknown>((inner, step) => ({ [step]: inner }), leaf)),
  );
  return [...new Set(shapes.map((shape) => JSON.stringify(shape)))];
}
