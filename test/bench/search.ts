import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { ImageTextEncoder } from '#inference';
import { cosineFor, dot, pictureModel, meanDirection, readVocabulary } from '#inference/models';
import { sql, VectorIndex } from '#platform';
import { putVectors } from '../support/vectors.js';
import { mean, percentile, seconds, withStack } from './measure.js';
import { seedAssets } from '../support/seed.js';

const [queryCount, clusterSize, shares] = [40, 100, [0.7, 0.1, 0.1, 0.1]];
const scaled = (vector: Float32Array, factor: number) => vector.map((value) => value * factor);
const pick = (list) => list[Math.floor(Math.random() * list.length)];

/**
 * Searches of the largest of four tenants, at 10,000 and 100,000 assets in all. Vectors lie in clusters of 100. Each
 * query matches one cluster, as strongly as a right photo would, and is at right angles to the others.
 */
export function run() {
  return withStack(async (stack) => {
    const { settings } = stack;
    const [model, index] = [pictureModel(settings), new VectorIndex(settings)];
    const encoder = await ImageTextEncoder.forText(model, settings);
    const queries = [...readVocabulary().keys()].filter((_, at) => at % 25 === 0).slice(0, queryCount);
    const encoded = await Promise.all(queries.map((query) => encoder.encode(query)));

    const basis: Float32Array[] = [];
    const apart = (vector: Float32Array) =>
      meanDirection([
        basis.reduce(
          (rest, axis, _, __, along = dot(rest, axis)) => rest.map((value, at) => value - along * axis[at]),
          vector,
        ),
      ]);
    for (const vector of encoded) basis.push(apart(vector));
    const free = () => apart(Float32Array.from({ length: model.dimensions }, () => Math.random() - 0.5));
    const [noise, usual] = [Array.from({ length: 3000 }, () => scaled(free(), 0.4)), meanDirection(encoded)];
    const centreOf = (cluster: number) => {
      const query = encoded[cluster];
      if (!query) return free();
      const own = query.map((value, at) => value - dot(query, usual) * usual[at]);
      const weight = (1.2 * cosineFor(model.calibration.query, 0.75)) / dot(own, query);
      return own.map((value, at) => 2.5 * noise[cluster][at] + weight * value);
    };

    const tenants = await Promise.all(shares.map(() => stack.tenant()));
    const [main] = tenants;
    const own = [];
    const [figures, recalls]: [Record<string, number>, number[]] = [{}, []];
    const p95 = async (call: (query: string) => Promise<unknown>) => {
      const times = [];
      await call('warm up');
      for (const query of queries) times.push(await seconds(() => call(query)));
      return 1000 * percentile(times, 0.95);
    };

    for (const [before, size] of [
      [0, 10_000],
      [10_000, 100_000],
    ]) {
      for (const [at, tenant] of tenants.entries()) {
        const [from, to] = [before, size].map((count) => Math.round(count * shares[at]));
        await seedAssets(stack, tenant, from, to);
        const rows = await stack.query(
          sql`SELECT id, metadata, mime_type, trashed_at, created_at FROM asset WHERE tenant_id = ${tenant.connection.orgId} AND NOT EXISTS (SELECT FROM asset_vector WHERE asset_id = asset.id) ORDER BY id`,
        );
        for (let start = 0; start < rows.length; start += 1000) {
          const centres = Array.from({ length: 1000 / clusterSize }, (_, cluster) =>
            centreOf((from + start) / clusterSize + cluster),
          );
          const batch = rows.slice(start, start + 1000).map((row, place) => ({
            ...row,
            vector: meanDirection([centres[Math.floor(place / clusterSize)], pick(noise), pick(noise)]),
          }));
          await putVectors(
            stack,
            index,
            tenant.connection.orgId as never,
            batch.map(({ id }) => id as string),
            batch.map(({ vector }) => vector),
          );
          if (tenant === main) own.push(...batch.filter(({ trashedAt }) => !trashedAt));
        }
      }
      await index.flush(model.name);
      await stack.query(sql`VACUUM ANALYZE`);

      const totals = [];
      const search = async (body: object) => {
        const { status, body: answer } = await main.post('/v1/search', body);
        assert.equal(status, 200, answer.message);
        return answer.pagination.total;
      };
      // The API remembers a query's vector, so the second size spells each another way, which the model reads the same.
      const fresh = (query: string) => (before ? query.toUpperCase() : query);
      figures[`milvusP95At${size}`] = await p95((query) =>
        index.search(main.connection.orgId as never, model.name, encoded[queries.indexOf(query)] ?? usual, {
          limit: 256,
        }),
      );
      figures[`aiP95At${size}`] = await p95(async (query) =>
        totals.push(await search({ query: fresh(query), mode: 'ai' })),
      );
      // Now the API knows each vector, so this is the same call to Milvus, and all that Safelight adds to it.
      figures[`knownP95At${size}`] = await p95((query) => search({ query: fresh(query), mode: 'ai' }));
      figures[`meanHitsAt${size}`] = mean(totals);
      assert.ok(mean(totals) > clusterSize / 2, `A query should find its cluster, and found ${mean(totals)} assets`);
      figures[`keywordP95At${size}`] = await p95(() => search({ query: 'harbour' }));
      figures[`facetsP95At${size}`] = await p95(() => search({ facets: [{ field: 'mimeType' }, { field: 'tags' }] }));
    }

    // Milvus Lite builds its index in the background, up to 45 s after a flush.
    await sleep(60_000);
    const filters = {
      all: [{}, () => true],
      tenth: [{ type: 'video' }, ({ mimeType }) => mimeType === 'video/mp4'],
      threePercent: [
        { addedBefore: '2020-01-02T11:00:00Z' },
        ({ createdAt }) => createdAt <= new Date('2020-01-02T11:00:00Z'),
      ],
      thousandth: [{ metadata: { albumId: 'album-7' } }, ({ metadata }) => metadata.albumId === 'album-7'],
    } as const;
    for (const [name, [filter, keeps]] of Object.entries(filters)) {
      const found = [];
      for (const origin of Array.from({ length: 10 }, () => pick(own))) {
        const exact = own
          .filter((asset) => asset !== origin && keeps(asset))
          .map(({ id, vector }) => ({ id, cosine: dot(vector, origin.vector) }))
          .sort((a, b) => b.cosine - a.cosine)
          .slice(0, 10);
        const { results } = (await main.post(`/v1/assets/${origin.id}/similar`, { limit: 10, filters: filter })).body;
        found.push(mean(exact.map(({ id }) => Number(results.some((hit) => hit.id === id)))));
      }
      recalls.push((figures[`recall.${name}`] = mean(found)));
    }
    const sizes = await stack.query(
      sql`SELECT relname, pg_total_relation_size(oid) AS bytes FROM pg_class WHERE relname IN ('asset', 'asset_vector')`,
    );
    for (const { relname, bytes } of sizes) figures[`bytesEach.${relname}`] = Number(bytes) / 100_000;
    const growthOf = (name: string) => figures[`${name}P95At100000`] / figures[`${name}P95At10000`];
    return {
      figures,
      ratios: {
        overhead: Math.max(
          ...[10_000, 100_000].map((size) => figures[`knownP95At${size}`] / figures[`milvusP95At${size}`]),
        ),
        growth: growthOf('ai'),
        bareGrowth: growthOf('milvus'),
        keywordGrowth: growthOf('keyword'),
        facetsGrowth: growthOf('facets'),
        recall: Math.min(...recalls),
      },
    };
  });
}
