import { VectorIndex } from '#platform';
import { assets, countShown, expectExactly, insertLibrary, narrowing, sortedIds } from '../support/filters.js';
import { fc } from '../support/properties.js';
import { sharedStack } from '../support/stack.js';
import { putVectors, randomVector } from '../support/vectors.js';

const stack = sharedStack();
const index = new VectorIndex(stack.settings);
afterAll(() => index.close());

const search = async (tenant, body, query = 'limit=100') => (await tenant.post(`/v1/search?${query}`, body)).body;

describe('filters', () => {
  let tenant;
  beforeAll(async () => {
    tenant = await stack.tenant();
    const { orgId: tenantId } = tenant.connection;
    await stack.withDatabase((database) => insertLibrary(database, tenantId));
    await putVectors(
      stack,
      index,
      tenantId,
      assets.map(({ id }) => id),
      assets.map(randomVector),
    );
  });

  it('give by meaning, in its facets and in similar what a plain predicate gives', async () => {
    const origin = assets.find(({ hidden }) => !hidden);
    await fc.assert(
      fc.asyncProperty(narrowing, async ({ filters, among, allowed, wanted }) => {
        const body = { query: 'a boat', mode: 'ai', threshold: 0, advancedFilters: filters, ...among };
        expectExactly(await search(tenant, { ...body, facets: [{ field: 'tags' }] }), wanted);
        const similar = await tenant.post(`/v1/assets/${origin.id}/similar`, {
          filters,
          limit: 50,
          excludeAssetIds: among.excludeAssetIds,
        });
        expect(sortedIds(similar.body.results)).toEqual(sortedIds(allowed.filter((asset) => asset !== origin)));
      }),
      { numRuns: 40 },
    );
  });

  it('take a date from a query by meaning, in the time zone', async () => {
    const body = { mode: 'ai', query: 'boats on 3 January 2020', threshold: 0, timezone: 'America/Lima' };
    expect((await search(tenant, body, 'limit=0')).pagination.total).toBe(
      countShown(({ captured }) => captured === '2020-01-04'),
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
});
