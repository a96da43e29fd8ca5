import type { Command } from 'commander';
import { DataFolder } from '#local-stack';
import { Database, loadSettings, ObjectStore, settingsSchema, Unavailable, type Settings } from '#platform';
import { defaultDataFolder } from '#platform/folders';
import { linkOriginals } from '#sources';
import { migrations } from './migrate.js';

const databaseSettings = settingsSchema.pick({ databaseUrl: true, databasePoolSize: true });

export const withDataOption = (command: Command): Command =>
  command.option('--data <folder>', 'the data folder of a running "safelight up". In a pod, the environment is used');

/** None in a pod. */
export function dataFolderOf(command: Command): DataFolder | undefined {
  const { data } = command.optsWithGlobals<{ data?: string }>();
  return data === undefined && process.env.SAFELIGHT_DATABASE_URL
    ? undefined
    : new DataFolder(data ?? defaultDataFolder());
}

/** Runs a command on the deployment of `--data`, of the environment (as in a pod), or of the default folder. */
export async function withDatabase(
  command: Command,
  work: (database: Database, env: NodeJS.ProcessEnv) => Promise<void>,
): Promise<void> {
  const data = dataFolderOf(command);
  const notRunning = new Error(
    `Safelight is not running on ${data?.root ?? ''}. Start it, or name its folder with --data`,
  );
  const env = data ? data.read('run/settings.json') : process.env;
  if (!env) throw notRunning;

  const database = new Database(loadSettings(databaseSettings, env), migrations);
  try {
    await work(database, env);
  } catch (error) {
    throw data && error instanceof Unavailable && error.message.startsWith('PostgreSQL') ? notRunning : error;
  } finally {
    await database.close();
  }
}

export function withStores(
  command: Command,
  work: (stores: { settings: Settings; database: Database; objects: ObjectStore }) => Promise<void>,
): Promise<void> {
  return withDatabase(command, (database, env) => {
    const settings = loadSettings(settingsSchema, env);
    // So that the programs which are looked for are the deployment's.
    process.env.PATH = env.PATH ?? process.env.PATH;
    const objects = new ObjectStore(settings);
    linkOriginals(settings, database, objects);
    return work({ settings, database, objects });
  });
}
