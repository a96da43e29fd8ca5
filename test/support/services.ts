import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DataFolder, LocalStack } from '#local-stack';

/** PostgreSQL, Valkey, MinIO and Milvus with none of our programs, for the length of a test file. */
export function useServices() {
  const folder = mkdtempSync(join(tmpdir(), 'safelight-services-'));
  const services = { folder, data: new DataFolder(join(folder, 'data')), settings: {} as Record<string, string> };
  let stack;
  beforeAll(async () => {
    stack = await LocalStack.open(services.data, () => {});
    await stack.startServices();
    services.settings = stack.settings;
  }, 1_200_000);
  afterAll(async () => {
    await stack?.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return services;
}
