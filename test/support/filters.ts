// A library of awkward assets, filters for it, and a plain predicate that says which assets a filter keeps.
import { randomUUID } from 'node:crypto';
import { insertion, sql, type Session } from '#platform';
import { fc } from './properties.js';

const word = fc.constantFrom('Zoë', 'zoe', `o'"q`, 'a\\b', '100%', 'a_b', 'aXb', '東京', '(x|y)*', 'k.k');
const day = fc.integer({ min: 1, max: 5 }).map((number) => `2020-01-0${number}`);
const maybe = (record) => fc.record(record, { requiredKeys: [] });
const few = (item) => fc.uniqueArray(item, { maxLength: 3 });
const side = fc.integer({ min: 1, max: 3 });
const range = maybe({ min: fc.constantFrom(0, 1.5, 2), max: fc.constantFrom(2, 2.5) });
const style = fc.constantFrom('photo', 'diagram');
export const assets = Array.from(
  await fc.sample(
    fc.record({
      people: few(word),
      labels: few(word),
      tags: few(word),
      place: word,
      text: word,
      style,
      type: fc.constantFrom('image/png', 'image/jpeg', 'video/mp4'),
      added: day,
      captured: fc.option(day),
      rating: fc.nat(5),
      sides: fc.option(fc.tuple(side, side)),
      duration: fc.option(side),
      size: side,
      isPrivate: fc.boolean(),
      metadata: fc.dictionary(word, word, { maxKeys: 4 }),
      hidden: fc.constantFrom('', '', '', '', 'trashed', 'rejected'),
    }),
    { numRuns: 60 },
  ),
  (asset) => ({ ...asset, id: randomUUID() }),
);

const conditions = {
  face: fc.oneof(word, few(word)),
  object: fc.oneof(word, few(word)),
  tags: word,
  orientation: fc.constantFrom('landscape', 'portrait', 'square'),
  width: range,
  height: range,
  size: range,
  duration: range,
  requiresSignature: fc.boolean(),
  place: word,
  ocr: word,
  style,
  type: few(fc.constantFrom('image/', 'image/p', 'video', '%')),
  addedAfter: day,
  addedBefore: day,
  capturedAfter: day,
  capturedBefore: day,
  minRating: fc.integer({ min: 1, max: 5 }),
  metadata: fc.dictionary(word, fc.oneof(word, few(word)), { maxKeys: 1 }),
};
const block = fc
  .tuple(maybe(conditions), fc.shuffledSubarray(Object.keys(conditions), { maxLength: 3 }))
  .map(([all, keys]) => Object.fromEntries(Object.entries(all).filter(([key]) => keys.includes(key))));

const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
const hasAll = (held, wanted) => [wanted].flat().every((name) => held.map(plain).includes(plain(name)));
const isWithin = (value, { min = 0, max = Infinity }) => typeof value === 'number' && value >= min && value <= max;
const isBlank = (filters) =>
  Object.entries(filters).every(([key, value]) =>
    key === 'metadata' ? Object.keys(value).length === 0 : value.length === 0,
  );
const tests = {
  face: (asset, names) => hasAll(asset.people, names),
  object: (asset, names) => hasAll(asset.labels, names),
  tags: (asset, tag) => asset.tags.includes(tag),
  orientation: ({ sides }, wanted) =>
    sides !== null && ['portrait', 'square', 'landscape'][1 + Math.sign(sides[0] - sides[1])] === wanted,
  width: (asset, bounds) => isWithin(asset.sides?.[0], bounds),
  height: (asset, bounds) => isWithin(asset.sides?.[1], bounds),
  size: (asset, bounds) => isWithin(asset.size, bounds),
  duration: (asset, bounds) => isWithin(asset.duration, bounds),
  requiresSignature: (asset, wanted) => asset.isPrivate === wanted,
  not: (asset, inner) => isBlank(inner) || !passes(asset, inner),
  place: (asset, text) => plain(`Near ${asset.place}`).includes(plain(text)),
  ocr: (asset, text) => plain(asset.text).includes(plain(text)),
  style: (asset, wanted) => asset.style === wanted,
  type: (asset, prefixes) => prefixes.length === 0 || prefixes.some((prefix) => asset.type.startsWith(prefix)),
  addedAfter: (asset, date) => asset.added >= date,
  addedBefore: (asset, date) => asset.added <= date,
  capturedAfter: (asset, date) => asset.captured !== null && asset.captured >= date,
  capturedBefore: (asset, date) => asset.captured !== null && asset.captured <= date,
  minRating: (asset, least) => asset.rating >= least,
  metadata: (asset, match) =>
    Object.entries(match).every(([key, wanted]) => [wanted].flat().includes(asset.metadata[key])),
  anyOf: (asset, blocks) => blocks.length === 0 || blocks.some((inner) => passes(asset, inner)),
};
const passes = (asset, filters) => Object.entries(filters).every(([key, value]) => tests[key](asset, value));

export async function insertLibrary(session: Session, tenantId: string) {
  const { id: fileId } = await session.one(sql`INSERT INTO stored_file (tenant_id) VALUES (${tenantId}) RETURNING id`);
  const named = (names) => names.map((name) => ({ name }));
  for (const asset of assets) {
    const row = {
      id: asset.id,
      tenantId,
      fileId,
      userId: 'u',
      originalName: 'thing',
      mimeType: asset.type,
      tags: asset.tags,
      config: {},
      width: asset.sides?.[0],
      height: asset.sides?.[1],
      size: asset.size,
      media: asset.duration && { duration: asset.duration },
      requiresSignature: asset.isPrivate,
      locationString: `Near ${asset.place}`,
      metadata: { ...asset.metadata, rating: asset.rating },
      ai: { style: asset.style, faces: named(asset.people), labels: named(asset.labels) },
      status: asset.hidden === 'rejected' ? asset.hidden : 'completed',
      trashedAt: asset.hidden === 'trashed' ? new Date() : null,
      createdAt: `${asset.added}T23:30Z`,
      captureDate: asset.captured && `${asset.captured}T00:00Z`,
    };
    await session.rows(sql`INSERT INTO asset ${insertion(row)}`);
    await session.rows(sql`INSERT INTO asset_text ${insertion({ assetId: asset.id, tenantId, pages: [asset.text] })}`);
  }
}

const someIds = fc.subarray(assets.map(({ id }) => id));

/** Filters and lists of ids. `allowed` pass the filters and are not excluded, and `wanted` are also among `assetIds`. */
export const narrowing = fc
  .tuple(
    block,
    fc.array(block, { maxLength: 2 }),
    maybe({ not: block }),
    maybe({ assetIds: someIds, excludeAssetIds: someIds }),
  )
  .map(([outer, anyOf, negated, among]) => {
    const filters = { ...outer, anyOf, ...negated };
    const allowed = assets.filter(
      (asset) => !asset.hidden && passes(asset, filters) && !among.excludeAssetIds?.includes(asset.id),
    );
    return { filters, among, allowed, wanted: allowed.filter(({ id }) => among.assetIds?.includes(id) ?? true) };
  });

export const sortedIds = (list) => list.map(({ id }) => id).sort();
export const countShown = (keep) => assets.filter((asset) => !asset.hidden && keep(asset)).length;

/** Of a search that asked for the facet of tags. */
export function expectExactly({ results, pagination, facets }, wanted) {
  const tags = Object.groupBy(
    wanted.flatMap((asset) => asset.tags),
    String,
  );
  expect([sortedIds(results), pagination.total, new Set(facets.tags)]).toEqual([
    sortedIds(wanted),
    wanted.length,
    new Set(Object.entries(tags).map(([value, { length: count }]) => ({ value, count }))),
  ]);
}
