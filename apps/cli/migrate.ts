import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { assetsMigrations } from '#assets';
import { billingMigrations } from '#billing';
import { damMigrations } from '#dam';
import { deliveryMigrations } from '#delivery';
import { derivedMigrations } from '#derived';
import { eventsMigrations } from '#events';
import { facesMigrations } from '#faces';
import { ingestMigrations } from '#ingest';
import { jobsMigrations } from '#jobs';
import {
  checkNotifications,
  Database,
  loadSettings,
  messageOf,
  ObjectStore,
  platformMigrations,
  settingsSchema,
  Unavailable,
  type Settings,
} from '#platform';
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
];

/** Brings the schema up to date and makes the bucket, waiting a while for services that are still starting. */
export async function migrate(settings: Settings, waitSeconds: number): Promise<string[]> {
  const database = new Database(settings, migrations);
  const deadline = Date.now() + waitSeconds * 1000;
  try {
    for (;;) {
      try {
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

export function migrateCommand(): Command {
  return new Command('migrate')
    .description('Bring the database schema up to date and create the bucket. "up" and the Helm chart do this for you')
    .option('--wait <seconds>', 'how long to wait for PostgreSQL and the object store', wholeNumber(0, 86_400), 0)
    .addHelpText('after', example('safelight migrate --wait 60'))
    .action(async ({ wait }: { wait: number }) => {
      const settings = loadSettings(settingsSchema);
      const applied = await migrate(settings, wait);
      await checkNotifications(settings).catch((error: unknown) => console.error(`warning: ${messageOf(error)}`));
      console.log(applied.length > 0 ? `Applied ${applied.join(', ')}` : 'The schema is up to date');
    });
}
