import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { Unavailable } from '../errors.js';
import { VectorIndex } from './vector-index.js';

const sdk = createRequire(import.meta.url).resolve('@zilliz/milvus2-sdk-node');
const fromSdk = createRequire(sdk);
const { Server, ServerCredentials } = fromSdk('@grpc/grpc-js');
const { getGRPCService, LOADER_OPTIONS } = fromSdk(sdk);

const status = { error_code: 'Success' };
const search = (index, limit = 1) => index.search(randomUUID(), 'a/model', Float32Array.of(1), { limit });
const healthy = {
  GetVersion: { status, version: 'v3.0.5' },
  ShowCollections: {
    status,
    collection_names: ['safelight_a_model'],
    collection_ids: [1],
    created_utc_timestamps: [1],
  },
  DescribeIndex: { status, index_descriptions: [{ params: [{ key: 'index_type', value: 'AUTOINDEX' }] }] },
  DescribeCollection: {
    status,
    schema: { fields: [{ name: 'vector', data_type: 'FloatVector', type_params: [{ key: 'dim', value: '1' }] }] },
  },
  LoadCollection: status,
  GetLoadingProgress: { status, progress: 100 },
  Search: { status, results: { topks: [0], ids: {} } },
};

/** No current Milvus server is packaged, and Milvus Lite cannot be put in a server's states. */
async function withServer(answerTo, work) {
  const { service } = getGRPCService({ serviceName: 'milvus.proto.milvus.MilvusService' }, LOADER_OPTIONS);
  const server = new Server();
  const answer = (name) => (call, done) => done(null, name === 'Connect' ? { status } : answerTo(name, call.request));
  server.addService(service, Object.fromEntries(Object.keys(service).map((name) => [name, answer(name)])));
  const port = await promisify(server.bindAsync.bind(server))('127.0.0.1:0', ServerCredentials.createInsecure());
  const index = new VectorIndex({ milvusUrl: `http://127.0.0.1:${port}` });
  try {
    await work(index);
  } finally {
    await index.close();
    server.forceShutdown();
  }
}

it.each([
  [{ error_code: 'NotReadyServe', code: 1, reason: 'service not ready', retriable: false }],
  [{ error_code: 'UnexpectedError', code: 65535, reason: 'something new' }],
])('takes a Milvus that answers %j for an outage, and never for an empty index', (status) =>
  withServer(
    () => ({ status }),
    async (index) => {
      await expect(search(index)).rejects.toThrow(Unavailable);
      await expect(index.remove(randomUUID(), 'a/model', [randomUUID()])).rejects.toThrow(Unavailable);
      await expect(index.size('a/model')).rejects.toThrow(Unavailable);
    },
  ),
);

it.each(Object.keys(healthy))('takes a retriable answer to %s for an outage', (failing) => {
  const status = { error_code: 'UnexpectedError', code: 2200, reason: 'try later', retriable: true };
  return withServer(
    (name) => (name !== failing ? healthy[name] : name === 'LoadCollection' ? status : { status }),
    (index) => expect(search(index)).rejects.toThrow(Unavailable),
  );
});

it('has a server look at many more candidates than it returns', async () => {
  const efforts = [];
  const answerTo = (name, { search_params: given }) => {
    if (name === 'Search') efforts.push(Number(JSON.parse(given.find(({ key }) => key === 'params').value).ef));
    return healthy[name];
  };
  await withServer(answerTo, async (index) => [await search(index, 10), await search(index, VectorIndex.maxHits)]);
  // The second is also the most that a server takes.
  expect(efforts).toEqual([400, 32_768]);
});

it('refuses a server that is too old', () =>
  withServer(
    (name) => (name === 'GetVersion' ? { status, version: 'v2.3.5' } : healthy[name]),
    (index) => expect(search(index)).rejects.toThrow('needs Milvus 2.4 or later, and this is 2.3.5'),
  ));
