import { randomUUID } from 'node:crypto';
import { insertion, sql, VectorIndex } from '#platform';
import { seedAssets } from '../bench/seed.js';
import { refusal } from '../support/client.js';
import { fc } from '../support/properties.js';
import { sharedStack } from '../support/stack.js';
import { putVectors } from '../support/vectors.js';

const stack = sharedStack();
const index = new VectorIndex(stack.settings);
afterAll(() => index.close());

const randomVector = () => {
  const values = Float32Array.from({ length: 768 }, () => Math.random() - 0.5);
  const length = Math.hypot(...values);
  return values.map((value) => value / length);
};
const search = async (tenant, body, query = 'limit=100') => (await tenant.post(`/v1/search?${query}`, body)).body;

const word = fc.constantFrom('Zoë', 'zoe', `o'"q`, 'a\\b', '100%', 'a_b', 'aXb', '東京', '(x|y)*', 'k.k');
const day = fc.integer({ min: 1, max: 5 }).map((number) => `2020-01-0${number}`);
const maybe = (record) => fc.record(record, { requiredKeys: [] });
const few = (item) => fc.uniqueArray(item, { maxLength: 3 });
const style = fc.constantFrom('photo', 'diagram');
const assets = Array.from(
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
      metadata: fc.dictionary(word, word, { maxKeys: 4 }),
      hidden: fc.constantFrom('', '', '', '', 'trashed', 'rejected'),
    }),
    { numRuns: 60 },
  ),
  (asset) => ({ ...asset, id: randomUUID() }),
);

const conditions = {
  face: word,
  object: word,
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
const tests = {
  face: (asset, name) => asset.people.map(plain).includes(plain(name)),
  object: (asset, name) => asset.labels.map(plain).includes(plain(name)),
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

describe('filters', () => {
  let tenant;
  beforeAll(async () => {
    tenant = await stack.tenant();
    const { orgId: tenantId } = tenant.connection;
    const [{ id: fileId }] = await stack.query(
      sql`INSERT INTO stored_file (tenant_id) VALUES (${tenantId}) RETURNING id`,
    );
    const named = (names) => names.map((name) => ({ name }));
    await stack.withDatabase(async (database) => {
      for (const {
        id,
        people,
        labels,
        tags,
        place,
        text,
        style,
        type,
        added,
        captured,
        rating,
        metadata,
        hidden,
      } of assets) {
        const row = {
          id,
          tenantId,
          fileId,
          userId: 'u',
          originalName: 'thing',
          mimeType: type,
          tags,
          config: {},
          // Half keep their text where the first release did.
          ...(id < '8' && { pages: [text] }),
          locationString: `Near ${place}`,
          metadata: { ...metadata, rating },
          ai: { style, faces: named(people), labels: named(labels) },
        };
        const state = {
          status: hidden === 'rejected' ? hidden : 'completed',
          trashedAt: hidden === 'trashed' ? new Date() : null,
          createdAt: `${added}T23:30Z`,
          captureDate: captured && `${captured}T00:00Z`,
        };
        await database.rows(sql`INSERT INTO asset ${insertion({ ...row, ...state })}`);
        if (!row.pages)
          await database.rows(sql`INSERT INTO asset_text ${insertion({ assetId: id, tenantId, pages: [text] })}`);
      }
    });
    await putVectors(
      stack,
      index,
      tenantId,
      assets.map(({ id }) => id),
      assets.map(randomVector),
    );
  });

  it('give in both modes, in similar and in facets what a plain predicate gives', async () => {
    const ids = fc.subarray(assets.map(({ id }) => id));
    const origin = assets.find(({ hidden }) => !hidden);
    await fc.assert(
      fc.asyncProperty(
        block,
        fc.array(block, { maxLength: 2 }),
        maybe({ assetIds: ids, excludeAssetIds: ids }),
        async (outer, anyOf, among) => {
          const filters = { ...outer, anyOf };
          const allowed = assets.filter(
            (asset) => !asset.hidden && passes(asset, filters) && !among.excludeAssetIds?.includes(asset.id),
          );
          const wanted = allowed.filter(({ id }) => among.assetIds?.includes(id) ?? true);
          const sorted = (list) => list.map(({ id }) => id).sort();
          const counts = Object.entries(
            Object.groupBy(
              wanted.flatMap(({ tags }) => tags),
              String,
            ),
          ).map(([value, { length: count }]) => ({ value, count }));
          for (const mode of [
            { query: 'thing', filters },
            { query: 'a boat', mode: 'ai', threshold: 0, advancedFilters: filters },
          ]) {
            const { results, pagination, facets } = await search(tenant, {
              ...mode,
              ...among,
              facets: [{ field: 'tags' }],
            });
            expect([sorted(results), pagination.total, new Set(facets.tags)]).toEqual([
              sorted(wanted),
              wanted.length,
              new Set(counts),
            ]);
          }
          const similar = await tenant.post(`/v1/assets/${origin.id}/similar`, {
            filters,
            limit: 50,
            excludeAssetIds: among.excludeAssetIds,
          });
          expect(sorted(similar.body.results)).toEqual(sorted(allowed.filter((asset) => asset !== origin)));
        },
      ),
      { numRuns: 80 },
    );
  });

  it('read a date in the time zone, and take one from a query by meaning', async () => {
    const count = (keep) => assets.filter((asset) => !asset.hidden && keep(asset)).length;
    const total = async (body) => (await search(tenant, body, 'limit=0')).pagination.total;
    expect(await total({ timezone: 'Asia/Tokyo', filters: { addedBefore: '2020-01-02' } })).toBe(
      count(({ added }) => added === '2020-01-01'),
    );
    expect(await total({ mode: 'ai', query: 'boats on 3 January 2020', threshold: 0, timezone: 'America/Lima' })).toBe(
      count(({ captured }) => captured === '2020-01-04'),
    );
  });

  it('page steadily, and order facets by count or by key', async () => {
    const body = {
      mode: 'ai',
      query: 'a boat',
      threshold: 0,
      sort: 'name-asc',
      facets: [{ field: 'mimeType', order: 'key', size: 2 }, { field: 'faces' }],
    };
    const [all, ...pages] = await Promise.all(
      ['limit=100', 'limit=25', 'limit=25&page=2', 'limit=25&page=3'].map((query) => search(tenant, body, query)),
    );
    expect(pages.flatMap(({ results }) => results)).toEqual(all.results);
    expect(all.facets.mimeType.map(({ value }) => value)).toEqual(['image/jpeg', 'image/png']);
    expect(all.facets.faces).toEqual(all.facets.faces.toSorted((a, b) => b.count - a.count));
  });

  it.each([
    { minRating: 6 },
    { capturedAfter: 'soon' },
    { timezone: 'Mars/Base' },
    { style: 'oil' },
    { type: Array(51).fill('a') },
    { anyOf: [{ face: 1 }] },
  ])('name the field in %j', async (filters) => {
    expect(await tenant.post('/v1/search', { filters })).toMatchObject(
      refusal(400, new RegExp(`^filters\\.${Object.keys(filters)[0]}`)),
    );
  });

  it('never cost results among thousands, however narrow or broad', async () => {
    const large = await stack.tenant();
    await seedAssets(stack, large, 0, 3000);
    const ids = (await stack.query(sql`SELECT id FROM asset WHERE tenant_id = ${large.connection.orgId}`)).map(
      ({ id }) => id,
    );
    await putVectors(stack, index, large.connection.orgId, ids, ids.map(randomVector));
    for (const filters of [{ type: 'video', metadata: { albumId: 'album-7' } }, { type: 'image/' }]) {
      const [byMeaning, listed] = [
        await search(large, { mode: 'ai', query: 'a boat', threshold: 0, filters }),
        await search(large, { filters }),
      ];
      expect(byMeaning.pagination).toEqual(listed.pagination);
      expect(listed.pagination.total).toBeGreaterThanOrEqual(5);
    }
    await large.post('/v1/assets/bulk-delete', { ids, force: true });
  });
});
