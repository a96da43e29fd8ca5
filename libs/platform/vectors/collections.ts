import type { MilvusClient } from '@zilliz/milvus2-sdk-node';
import { Unavailable } from '../errors.js';
import { checkRelease, ServiceTooOld } from '../runtime/oldest-releases.js';
import { within } from '../runtime/timing.js';
import { assertSuccess } from './milvus-errors.js';

export const collectionOf = (model: string): string => `safelight_${model.replace(/\W/g, '_')}`;

/** Not `AUTOINDEX`, which may be quantized: duplicates and people are told apart by small differences of the cosine. */
const serverIndex = { index_type: 'HNSW', params: { M: 18, efConstruction: 240 } };

/** Left to itself, a server looks at only as many candidates as it returns, and does not refine a quantized index's. */
export const searchEffort = (limit: number): { ef: number; refine_k: number } => ({
  ef: Math.max(400, 2 * limit),
  refine_k: 2,
});

/** Throws for a server before 2.4, whose upserts put rows in the wrong partition, where no search finds them. */
export async function releaseOf(client: MilvusClient): Promise<string> {
  const { version } = await client.getVersion();
  if (!version) throw new Unavailable('Milvus does not tell its release');
  return version.includes('lite') ? version : checkRelease('Milvus', version);
}

/** The client's own `hasCollection` answers false for any error, and so makes an outage look like an empty index. */
export async function hasCollection(client: MilvusClient, collection_name: string): Promise<boolean> {
  try {
    const { status, data } = await client.showCollections();
    assertSuccess(status);
    return data.some(({ name }) => name === collection_name);
  } catch (error) {
    // Nothing that the caller gives can be wrong with this request.
    throw new Unavailable('Milvus is unavailable', { cause: error });
  }
}

/** Makes it if need be, gives it the right index, and loads it. Several processes may do this at once. */
export function openCollection(client: MilvusClient, collection_name: string, dimensions?: number): Promise<void> {
  return prepare(client, collection_name, dimensions).catch((error: unknown) => {
    // The client drops the status of these calls, and nothing that a request gives can be wrong with them.
    throw error instanceof ServiceTooOld ? error : new Unavailable('Milvus is unavailable', { cause: error });
  });
}

async function prepare(client: MilvusClient, collection_name: string, dimensions?: number): Promise<void> {
  if (dimensions && !(await hasCollection(client, collection_name))) {
    const status = await client.createCollection({
      collection_name,
      // An asset that reads `completed` must be found by the very next search.
      consistency_level: 'Strong',
      fields: [
        { name: 'id', data_type: 'Int64', is_primary_key: true },
        { name: 'tenant', data_type: 'VarChar', max_length: 36, is_partition_key: true },
        { name: 'asset', data_type: 'VarChar', max_length: 36 },
        { name: 'moment', data_type: 'Int32' },
        { name: 'vector', data_type: 'FloatVector', dim: dimensions },
      ],
    });
    if (!(await hasCollection(client, collection_name))) assertSuccess(status);
  }
  await ensureIndex(client, collection_name);
  // The client would wait for ever. Milvus goes on loading while callers try again.
  assertSuccess(await within(15_000, 'Milvus is still loading its index', client.loadCollection({ collection_name })));
}

/**
 * Milvus Lite walks its HNSW graph whatever the filter, and so misses the rows of a narrow one: there the index is FLAT,
 * which is exact. A Milvus server compares every row by itself when a filter leaves few.
 */
async function ensureIndex(client: MilvusClient, collection_name: string): Promise<void> {
  const isLite = (await releaseOf(client)).includes('lite');
  const current = async (): Promise<string | undefined> => {
    const [index] = (await client.describeIndex({ collection_name })).index_descriptions;
    return index && String(index.params.find(({ key }) => key === 'index_type')?.value);
  };
  const suits = (type?: string): boolean => (isLite ? type === 'FLAT' : type !== undefined);
  const found = await current();
  if (suits(found)) return;
  if (found) {
    await client.releaseCollection({ collection_name });
    await client.dropIndex({ collection_name, field_name: 'vector' });
  }
  // Vectors have unit length, so the inner product is the cosine.
  const index = isLite ? { index_type: 'FLAT' } : serverIndex;
  const status = await client.createIndex({ collection_name, field_name: 'vector', metric_type: 'IP', ...index });
  if (!suits(await current())) assertSuccess(status);
}
