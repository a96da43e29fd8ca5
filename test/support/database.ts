import 'reflect-metadata';
import { hash, randomUUID } from 'node:crypto';
import { Assets, ingestConfigSchema, StoredFiles } from '#assets';
import { Database, loadSettings, raw, Settings, settingsSchema, sql } from '#platform';
import { ApiKeys, Tenants } from '#tenants';

/** No job is dispatched at this level, so a test finds in the `job` table all that have been written. */
const idleDispatcher = { wake() {} };
const otherServices = ['ObjectStore', 'VectorIndex', 'Valkey', 'Queues', 'WorkerRpc'];
const absent = (name: string) =>
  new Proxy(
    {},
    {
      get() {
        throw new Error(`${name} needs more than PostgreSQL, so this test belongs in test/contract`);
      },
    },
  );

/** A database of its own for one `*.db.test.ts` file, and the product's services on it. An `empty` one has no schema. */
export async function openDatabase({ empty = false } = {}) {
  const name = `test_${randomUUID().slice(0, 8)}`;
  const server = new Database({ databaseUrl: process.env.TEST_POSTGRES_URL, databasePoolSize: 1 });
  await server
    .rows(raw(`CREATE DATABASE ${name} TEMPLATE ${empty ? 'template0' : 'template1'}`))
    .finally(() => server.close());
  const env = { SAFELIGHT_DATABASE_URL: new URL(name, process.env.TEST_POSTGRES_URL).href };
  const settings = loadSettings(settingsSchema.omit({ valkeyUrl: true, s3Url: true, milvusUrl: true }), env);
  const database = new Database(settings);
  afterAll(() => database.close());

  const instances = new Map<unknown, unknown>([
    [Settings, settings],
    [Database, database],
  ]);

  /** The one instance of a class, with what its constructor asks for, as Nest would make it. */
  function service<Instance>(type: new (...needs: never[]) => Instance): Instance {
    if (type.name === 'JobDispatcher') return idleDispatcher as Instance;
    if (otherServices.includes(type.name)) return absent(type.name) as Instance;
    if (!instances.has(type))
      instances.set(type, Reflect.construct(type, (Reflect.getMetadata('design:paramtypes', type) ?? []).map(service)));
    return instances.get(type) as Instance;
  }

  /** The caller of a new organization, with its key. */
  async function newCaller(organization: string = randomUUID()) {
    const tenant = await service(Tenants).ensure({ kind: 'organization', name: organization });
    const { keyId } = await service(ApiKeys).issue(tenant, 'test key');
    return {
      tenant: tenant.id,
      orgId: tenant.orgId,
      slug: tenant.slug,
      userId: 'system',
      keyId,
      admittedAt: Date.now(),
    };
  }

  /** A completed asset with these columns and this text. It has no stages, and no bytes behind it. */
  function addAsset({ tenant, userId, keyId }, { pages, ...columns } = {}) {
    return database.transaction(async (tx) => {
      const asset = await service(Assets).insert(tx, tenant, {
        userId,
        keyId,
        fileId: await service(StoredFiles).placeholder(tx, tenant),
        fileHash: hash('sha256', randomUUID()),
        originalName: 'file',
        mimeType: 'image/jpeg',
        status: 'completed',
        deliverable: true,
        config: ingestConfigSchema.parse({}),
        ...columns,
      });
      return pages ? service(Assets).update(tx, tenant, asset.id, { pages }) : asset;
    });
  }

  const jobsOf = ({ tenant }) =>
    database.rows(sql`SELECT queue, name, payload FROM job WHERE tenant_id = ${tenant} ORDER BY id`);

  return { env, settings, database, service, newCaller, addAsset, jobsOf };
}

/** What the error of a refused call is expected to match. */
export const refused = (status: number, message: RegExp) => ({ status, message: expect.stringMatching(message) });
