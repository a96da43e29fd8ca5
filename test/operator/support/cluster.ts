import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { DataFolder, LocalStack } from '#local-stack';
import { ControlPlane } from './control-plane.js';

/** Pods reach a Milvus over the network, and Milvus Lite listens on a socket. Gives the URL of a port that leads there. */
async function relay(socketUrl: string) {
  const server = createServer((client) =>
    pipeline(client, connect(new URL(socketUrl).pathname), client, () => undefined).unref(),
  );
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** A control plane, and real services outside it for a release to use. */
export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), 'safelight-cluster-'));
  const services = await LocalStack.open(new DataFolder(join(folder, 'services')), () => {});
  const plane = new ControlPlane(join(folder, 'plane'));
  const stop = async () => {
    await Promise.all([plane.stop(), services.stop()]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    await services.startServices();
    services.settings.SAFELIGHT_MILVUS_URL = await relay(services.settings.SAFELIGHT_MILVUS_URL);
    await plane.start();
  } catch (error) {
    await stop();
    throw error;
  }
  return { folder, services, plane, stop };
}

/** Creates a namespace with the services' credentials, and gives the chart values that use them. */
export async function externalServices(plane: ControlPlane, namespace: string, settings: Record<string, string>) {
  const api = await plane.namespace(namespace);
  const stringData = {
    url: settings.SAFELIGHT_VALKEY_URL,
    accessKey: settings.SAFELIGHT_S3_ACCESS_KEY,
    secretKey: settings.SAFELIGHT_S3_SECRET_KEY,
  };
  await api.create('Secret', { metadata: { name: 'ours' }, stringData });
  const values = {
    postgresql: { enabled: false, external: { url: settings.SAFELIGHT_DATABASE_URL } },
    valkey: { enabled: false, external: { existingSecret: 'ours' } },
    minio: { enabled: false, external: { url: settings.SAFELIGHT_S3_URL, existingSecret: 'ours' } },
    milvus: { enabled: false, external: { url: settings.SAFELIGHT_MILVUS_URL } },
    clamav: { enabled: false },
  };
  return { api, values };
}
