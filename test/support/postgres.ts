import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DataFolder, freePort, postgres, Supervisor } from '#local-stack';
import { Database } from '#platform';
import { ensureEnvironment } from '#toolchain';
import { migrations } from '../../apps/cli/migrate.js';

export const postgresPrograms = (release: number) =>
  ensureEnvironment({ name: `postgresql${release}`, title: `PostgreSQL ${release}`, conda: [`postgresql=${release}`] });

/** PostgreSQL alone, as `npm start` runs it, but in the oldest release that is supported. Whole stacks use the newest. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'safelight-postgres-'));
  const data = new DataFolder(join(folder, 'data'));
  mkdirSync(data.root, { mode: 0o711 });
  const bin = await postgresPrograms(14);
  const { program, settings } = postgres.prepare({ bin, port: await freePort(), data });
  const supervisor = new Supervisor(data, console.error);
  await supervisor.start({ ...program, name: postgres.name });
  async function stop() {
    await supervisor.stop([postgres.name]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  return { url: settings.SAFELIGHT_DATABASE_URL, stop };
}

/** The time that each release's migrations precede. */
const releaseDates = { '0.1': '2026-12-26', '0.2': '2026-12-30' };

/** Migrates a database to the schema of a release, or else to the latest. */
export async function migrateTo(databaseUrl: string, release?: keyof typeof releaseDates) {
  const end = release ? Date.parse(releaseDates[release]) : Infinity;
  const due = migrations.filter((Migration) => Number(new Migration().name.slice(-13)) < end);
  const database = new Database({ databaseUrl, databasePoolSize: 1 }, due);
  await database.migrate().finally(() => database.close());
}
