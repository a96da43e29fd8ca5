import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { Unavailable } from '../errors.js';
import { VectorIndex } from './vector-index.js';

const sdk = createRequire(import.meta.url).resolve('@zilliz/milvus2-sdk-node');
const fromSdk = createRequire(sdk);
const { Server, ServerCredentials } = fromSdk('@grpc/grpc-js');
const { getGRPCService, LOADER_OPTIONS } = fromSdk(sdk);

// Milvus Lite cannot be put in the state of a server whose coordinator is away: it takes connections, and refuses every request.
it.each([
  [{ error_code: 'NotReadyServe', code: 1, reason: 'service not ready', retriable: false }],
  [{ error_code: 'UnexpectedError', code: 65535, reason: 'something new' }],
])('takes a Milvus that answers %j for an outage, and never for an empty index', async (status) => {
  const { service } = getGRPCService({ serviceName: 'milvus.proto.milvus.MilvusService' }, LOADER_OPTIONS);
  const server = new Server();
  const answer = (name) => (_, done) =>
    done(null, name === 'Connect' ? { status: { error_code: 'Success' } } : { status });
  server.addService(service, Object.fromEntries(Object.keys(service).map((name) => [name, answer(name)])));
  const port = await promisify(server.bindAsync.bind(server))('127.0.0.1:0', ServerCredentials.createInsecure());
  const index = new VectorIndex({ milvusUrl: `http://127.0.0.1:${port}` });
  try {
    await expect(index.search(randomUUID(), 'a/model', Float32Array.of(1), { limit: 1 })).rejects.toThrow(Unavailable);
    await expect(index.remove(randomUUID(), 'a/model', [randomUUID()])).rejects.toThrow(Unavailable);
    await expect(index.size('a/model')).rejects.toThrow(Unavailable);
  } finally {
    await index.close();
    server.forceShutdown();
  }
});
