import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { assetsMigrations } from '#assets';
import { billingMigrations } from '#billing';
import { damMigrations } from '#dam';
import { deliveryMigrations } from '#delivery';
import { derivedMigrations } from '#derived';
import { dialectsMigrations } from '#dialects';
import { eventsMigrations } from '#events';
import { facesMigrations } from '#faces';
import { ingestMigrations } from '#ingest';
import { jobsMigrations } from '#jobs';
import {
  checkNotifications,
  checkRelease,
  checkValkey,
  Database,
  loadSettings,
  messageOf,
  ObjectStore,
  platformMigrations,
  ServiceTooOld,
  settingsSchema,
  sql,
  Unavailable,
  VectorIndex,
  within,
  type Settings,
} from '#platform';
import { searchMigrations } from '#search';
import { sourcesMigrations } from '#sources';
import { tenantsMigrations } from '#tenants';
import { uploadMigrations } from '#upload';
import { example, wholeNumber } from './options.js';

export const migrations = [
  ...jobsMigrations,
  ...tenantsMigrations,
  ...billingMigrations,
  ...assetsMigrations,
  ...deliveryMigrations,
  ...derivedMigrations,
  ...uploadMigrations,
  ...damMigrations,
  ...eventsMigrations,
  ...platformMigrations,
  ...ingestMigrations,
  ...facesMigrations,
  ...searchMigrations,
  ...sourcesMigrations,
  ...dialectsMigrations,
];

/** Brings the schema up to date and makes the bucket, waiting a while for services that are still starting. */
export async function migrate(settings: Settings, waitSeconds: number): Promise<string[]> {
  const database = new Database(settings, migrations);
  const deadline = Date.now() + waitSeconds * 1000;
  try {
    for (;;) {
      try {
        checkRelease('PostgreSQL', await database.value(sql`SHOW server_version`));
        await new ObjectStore(settings).ensureBucket();
        return await database.migrate();
      } catch (error) {
        if (!(error instanceof Unavailable) || Date.now() > deadline) throw error;
        await sleep(250);
      }
    }
  } finally {
    await database.close();
  }
}

/**
 * Throws for a service that is too old, and warns of whatever else is amiss. Valkey and Milvus may still be starting,
 * and the API serves without them.
 */
export async function checkServices(settings: Settings): Promise<void> {
  const index = new VectorIndex(settings);
  const [notifications, objects, ...others] = await Promise.allSettled([
    checkNotifications(settings),
    new ObjectStore(settings).checkPermissions(),
    checkValkey(settings.valkeyUrl),
    // A socket leads to the Milvus Lite that "up" has installed, and the client is slow to load.
    settings.milvusUrl.startsWith('unix:') || within(5000, 'no answer', index.release()),
  ]);
  void index.close();
  for (const result of others)
    if (result.status === 'rejected' && result.reason instanceof ServiceTooOld) throw result.reason;
  for (const result of [notifications, objects])
    if (result.status === 'rejected') console.error(`warning: ${messageOf(result.reason)}`);
}

export function migrateCommand(): Command {
  return new Command('migrate')
    .description('Bring the database schema up to date and create the bucket. "up" and the Helm chart do this for you')
    .option('--wait <seconds>', 'how long to wait for PostgreSQL and the object store', wholeNumber(0, 86_400), 0)
    .addHelpText('after', example('safelight migrate --wait 60'))
    .action(async ({ wait }: { wait: number }) => {
      const settings = loadSettings(settingsSchema);
      const applied = await migrate(settings, wait);
      await checkServices(settings);
      console.log(applied.length > 0 ? `Applied ${applied.join(', ')}` : 'The schema is up to date');
    });
}
