import type { MilvusClient } from '@zilliz/milvus2-sdk-node';
import { Unavailable } from '../errors.js';
import { assertSuccess } from './milvus-errors.js';

export const collectionOf = (model: string): string => `safelight_${model.replace(/\W/g, '_')}`;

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
export async function openCollection(
  client: MilvusClient,
  collection_name: string,
  dimensions?: number,
): Promise<void> {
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
  assertSuccess(await client.loadCollection({ collection_name }));
}

/**
 * Milvus Lite walks its HNSW graph whatever the filter, and so misses the rows of a narrow one: there the index is FLAT,
 * which is exact. A Milvus server compares every row by itself when a filter leaves few.
 */
async function ensureIndex(client: MilvusClient, collection_name: string): Promise<void> {
  const { version } = await client.getVersion();
  const isLite = version.includes('lite');
  // Its upserts put rows in the wrong partition, where no search finds them.
  if (/^v2\.[0-3]\./.test(version)) throw new Error(`Safelight needs Milvus 2.4 or later, and this is ${version}`);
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
  const index_type = isLite ? 'FLAT' : 'AUTOINDEX';
  const status = await client.createIndex({ collection_name, field_name: 'vector', index_type, metric_type: 'IP' });
  if (!suits(await current())) assertSuccess(status);
}
