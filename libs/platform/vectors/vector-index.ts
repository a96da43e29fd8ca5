import type { MilvusClient, ResStatus } from '@zilliz/milvus2-sdk-node';
import type { Settings } from '../config/settings.js';
import { messageOf, Unavailable } from '../errors.js';
import { Watchdog } from '../runtime/watchdog.js';
import type { TenantId } from '../tenant-id.js';
import { FairQueue } from '../waiting/fair-queue.js';
import { collectionOf, hasCollection, openCollection, releaseOf, searchEffort } from './collections.js';
import { assertSuccess, isOutage } from './milvus-errors.js';

export interface VectorRow {
  id: number;
  assetId: string;
  /** Which part of the asset the vector shows; 0 is the whole. */
  moment: number;
  vector: Float32Array;
}

export interface VectorHit {
  assetId: string;
  moment: number;
  cosine: number;
}

interface MilvusHit {
  asset: string;
  moment: number | string;
  score: number;
}

/** Milvus, with a collection for each model. It holds nothing that PostgreSQL cannot rebuild, and no row of it ever changes. */
export class VectorIndex {
  private readonly searches = new FairQueue({ resource: 'vector searches', capacity: 8, spare: 2, share: { held: 1 } });
  /** The most hits that Milvus returns from one search. */
  static readonly maxHits = 16_384;

  private client?: Promise<MilvusClient>;
  private readonly opened = new Map<string, Promise<void>>();

  /** For searches, which someone is waiting for. Other calls have only the client's time limit. */
  private readonly watchdog = new Watchdog(async () => (await (this.client ??= this.connect())).getVersion());

  constructor(private readonly settings: Settings) {}

  async add(tenant: TenantId, model: string, rows: VectorRow[]): Promise<void> {
    const data = rows.map(({ id, assetId, moment, vector }) => ({
      id,
      tenant,
      asset: assetId,
      moment,
      vector: Array.from(vector),
    }));
    const dimensions = rows[0]?.vector.length;
    if (dimensions)
      await this.call(model, (client, collection_name) => client.upsert({ collection_name, data }), dimensions);
  }

  async remove(tenant: TenantId, model: string, assetIds: string[]): Promise<void> {
    const filter = filterFor(tenant, assetIds);
    await this.call(model, (client, collection_name) => client.delete({ collection_name, filter }));
  }

  /** The nearest rows, nearest first. `among` narrows the search to those assets. */
  async search(
    tenant: TenantId,
    model: string,
    vector: Float32Array,
    options: { limit: number; among?: string[] },
  ): Promise<VectorHit[]> {
    const [hits = []] = await this.searchEach(tenant, model, [vector], options);
    return hits;
  }

  /** The same for several vectors, in one call. */
  async searchEach(
    tenant: TenantId,
    model: string,
    vectors: Float32Array[],
    { limit, among }: { limit: number; among?: string[] },
  ): Promise<VectorHit[][]> {
    const request = {
      data: vectors.map((vector) => Array.from(vector)),
      limit,
      filter: filterFor(tenant, among),
      output_fields: ['asset', 'moment'],
      metric_type: 'IP',
      params: searchEffort(limit),
    };
    const reply = await this.searches.run(() =>
      this.watchdog.guard(
        () => this.call(model, (client, collection_name) => client.search({ collection_name, ...request })),
        () => new Unavailable('Milvus is unavailable: it does not answer'),
      ),
    );
    // The client leaves out the outer list when there is one vector.
    const lists = (vectors.length === 1 ? [reply?.results] : reply?.results) as (MilvusHit[] | undefined)[] | undefined;
    return vectors.map((_, at) =>
      (lists?.[at] ?? []).map(({ asset, moment, score }) => ({
        assetId: asset,
        moment: Number(moment),
        cosine: score,
      })),
    );
  }

  async release(): Promise<string> {
    return releaseOf(await (this.client ??= this.connect()));
  }

  /** Rows of all tenants, for comparing with PostgreSQL. */
  async size(model: string): Promise<number> {
    return (await this.call(model, (client, collection_name) => client.count({ collection_name })))?.data ?? 0;
  }

  /** Rows of all tenants with ids from `from` up to `to`, at most `maxHits` apart, for comparing with PostgreSQL. */
  async between(model: string, from: number, to: number): Promise<{ id: number; tenant: TenantId; assetId: string }[]> {
    const query = {
      filter: `id >= ${from} and id < ${to}`,
      output_fields: ['id', 'tenant', 'asset'],
      limit: to - from,
    };
    const reply = await this.call(model, (client, collection_name) => client.query({ collection_name, ...query }));
    return (reply?.data ?? []).map(({ id, tenant, asset }) => ({
      id: Number(id),
      tenant: tenant as TenantId,
      assetId: String(asset),
    }));
  }

  async removeRow(tenant: TenantId, model: string, id: number): Promise<void> {
    const filter = `${filterFor(tenant)} and id == ${id}`;
    await this.call(model, (client, collection_name) => client.delete({ collection_name, filter }));
  }

  /** Seals the rows added so far, which Milvus Lite searches many times faster. */
  async flush(model: string): Promise<void> {
    await this.call(model, (client, name) => client.flush({ collection_names: [name] }));
  }

  async drop(model: string): Promise<void> {
    await this.call(model, async (client, collection_name) => ({
      status: await client.dropCollection({ collection_name }),
    }));
    this.opened.clear();
  }

  async close(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await Promise.allSettled([client?.then((connected) => connected.closeConnection())]);
  }

  /** Given `dimensions`, it makes the model's collection if there is none. Otherwise there is then nothing to ask. */
  private async call<Reply extends { status: ResStatus }>(
    model: string,
    request: (client: MilvusClient, collection: string) => Promise<Reply>,
    dimensions?: number,
  ): Promise<Reply | undefined> {
    const collection = collectionOf(model);
    try {
      const client = await (this.client ??= this.connect());
      if (!this.opened.has(collection) && !dimensions && !(await hasCollection(client, collection))) return undefined;
      if (!this.opened.has(collection)) this.opened.set(collection, openCollection(client, collection, dimensions));
      await this.opened.get(collection);
      const reply = await request(client, collection);
      assertSuccess(reply.status);
      return reply;
    } catch (error) {
      // Milvus may come back empty or with nothing loaded, so the next call starts from the beginning.
      this.opened.clear();
      void this.close();
      if (error instanceof Unavailable) throw error;
      if (!isOutage(error)) throw new Error(`Milvus refused a request: ${messageOf(error)}`, { cause: error });
      throw new Unavailable('Milvus is unavailable', { cause: error });
    }
  }

  private async connect(): Promise<MilvusClient> {
    // Imported on first use: it is slow to load, and the edge and most workers never need it.
    const { MilvusClient } = await import('@zilliz/milvus2-sdk-node');
    const { milvusUrl, milvusToken: token } = this.settings;
    const client = new MilvusClient({
      // The client drops the `://` of any address, and gRPC takes a socket as `unix:/PATH`.
      address: milvusUrl.replace('unix://', 'unix:'),
      token,
      timeout: 15_000,
      maxRetries: 0,
      logLevel: 'silent',
      // A connection carries one call at a time.
      pool: { min: 1, max: 64 },
      // The client's own pings are so frequent that Milvus Lite hangs up on them.
      channelOptions: { 'grpc.keepalive_time_ms': 300_000, 'grpc.keepalive_permit_without_calls': 0 },
    });
    await client.connectPromise.catch(async (error: unknown) => {
      await Promise.allSettled([client.closeConnection()]);
      throw error;
    });
    return client;
  }
}

/** Milvus Lite has no filter templates, so nothing but a UUID is ever written into a filter. */
function filterFor(tenant: TenantId, assetIds?: string[]): string {
  const quote = (id: string): string => {
    if (!/^[0-9a-f-]{36}$/.test(id)) throw new Error('only UUIDs may go into a Milvus filter');
    return `"${id}"`;
  };
  return `tenant == ${quote(tenant)}${assetIds ? ` and asset in [${assetIds.map(quote).join()}]` : ''}`;
}
