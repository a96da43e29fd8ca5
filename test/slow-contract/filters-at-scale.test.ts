import { sql, VectorIndex } from '#platform';
import { seedAssets } from '../support/seed.js';
import { sharedStack } from '../support/stack.js';
import { putVectors, randomVector } from '../support/vectors.js';

const stack = sharedStack();
const index = new VectorIndex(stack.settings);
afterAll(() => index.close());
const search = async (tenant, body) => (await tenant.post('/v1/search?limit=100', body)).body;

it('loses no result to a filter among thousands, however narrow or broad', async () => {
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
