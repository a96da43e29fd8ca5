import { randomUUID } from 'node:crypto';
import { stageNames } from '#ingest';
import { Database, raw, sql } from '#platform';
import { migrateTo, startPostgres } from '../support/postgres.js';
import { insertAssets } from '../support/seed.js';
import { seconds } from './measure.js';

const stages = Object.fromEntries(stageNames.map((name) => [name, { status: 'done' }]));

/** What each release has stored of an analysed photo, beyond what `insertAssets` writes. */
const findings = {
  '0.1': [
    sql`UPDATE asset SET stages = ${stages}, pages = '{""}', colors = '{#808080}', picture = '{"format": "jpeg"}'`,
  ],
  '0.2': [
    sql`UPDATE asset SET colors = '{#808080}', color_shares = '{1}', picture = '{"format": "jpeg", "interlaced": false}'`,
    sql`INSERT INTO asset_text (asset_id, tenant_id, pages) SELECT id, tenant_id, '{""}' FROM asset`,
    sql`INSERT INTO asset_stage (asset_id, stage, status, run) SELECT id, unnest(${stageNames}::text[]), 'done', 1 FROM asset`,
  ],
};

/** How long the migrations keep the tables locked, in a library of each release, beside a copy of its assets and stages. */
export async function run({ assets = 100_000 }) {
  const server = await startPostgres();
  const open = (name: string) => new Database({ databaseUrl: new URL(name, server.url).href, databasePoolSize: 1 });
  const admin = open('postgres');
  const figures: Record<string, number> = { assets };
  const ratios: Record<string, number> = {};
  try {
    for (const release of ['0.1', '0.2'] as const) {
      const name = `from_${release.replace('.', '_')}`;
      await admin.rows(raw(`CREATE DATABASE ${name}`));
      const [database, url] = [open(name), new URL(name, server.url).href];
      await migrateTo(url, release);
      const orgId = randomUUID();
      await database.rows(
        sql`INSERT INTO tenant (id, kind, name, signing_key) VALUES (${orgId}, 'organization', 'a', 'k')`,
      );
      await insertAssets(database, { orgId }, 0, assets);
      for (const statement of [...findings[release], sql`VACUUM FULL ANALYZE asset`]) await database.rows(statement);

      const migrating = await seconds(() => migrateTo(url));
      const copying = await seconds(async () => {
        for (const table of ['asset', 'asset_stage'])
          await database.rows(raw(`CREATE TABLE ${table}_copy AS TABLE ${table}`));
      });
      Object.assign(figures, { [`from${release}.seconds`]: migrating, [`from${release}.copySeconds`]: copying });
      ratios[`from${release}`] = migrating / copying;
      await database.close();
    }
  } finally {
    await admin.close();
    await server.stop();
  }
  return { figures, ratios };
}
