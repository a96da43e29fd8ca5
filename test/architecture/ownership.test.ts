import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot, withFolder } from '#platform';

/** Runs the check on the real declarations of tables, with these files added. */
const check = (planted) =>
  withFolder(async (root) => {
    for (const folder of ['apps', 'libs', 'operator'])
      cpSync(join(packageRoot, folder), join(root, folder), {
        recursive: true,
        filter: (path) => !/\.\w+$/.test(path) || path.endsWith('/tables.ts'),
      });
    for (const [path, text] of Object.entries<string>(planted)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      appendFileSync(join(root, path), text);
    }
    const { status, stderr } = spawnSync(process.execPath, [join(packageRoot, 'scripts/ownership.js'), root]);
    return { status, faults: String(stderr).split('\n').filter(Boolean) };
  });

it("fails for each way of naming another library's table, and says whose it is", async () => {
  const statements = [
    'sql`SELECT id FROM asset WHERE id = ${id}`',
    'sql`SELECT 1 FROM ${other}\n  JOIN\n  asset ON true`',
    'sql`SELECT 1 FROM near_duplicate pair, asset`',
    'sql`UPDATE public."asset" SET title = NULL`',
    'sql`INSERT INTO asset (id) VALUES (${id})`',
    'sql`DELETE FROM near_duplicate USING asset`',
    'sql`asset`',
    "raw('asset')",
  ];
  const planted = Object.fromEntries(statements.map((text, at) => [`libs/features/search/planted${at}.ts`, text]));
  const { status, faults } = await check({
    ...planted,
    'apps/cli/planted.ts': 'sql`DELETE FROM job`',
    'libs/features/video/migrations.ts': 'migration(`CREATE TABLE webhook (id uuid)`)',
    'libs/features/video/tables.ts': 'export const videoTables: Tables = { ticket: rules };',
  });
  expect(status).toBe(1);
  expect(faults).toHaveLength(statements.length + 3);
  for (const path of Object.keys(planted))
    expect(faults).toContainEqual(
      expect.stringMatching(`^${path}:\\d: the table asset belongs to libs/features/assets`),
    );
  expect(faults.join()).toMatch(/apps\/cli\/planted.ts:1: the table job belongs to libs\/platform\/jobs/);
  expect(faults.join()).toMatch(/the table webhook belongs to libs\/features\/events/);
  expect(faults.join()).toMatch(/the table ticket is declared by/);
});

it("passes a library's own tables, what another exports, and a migration that reads any table", async () => {
  const planted = {
    'libs/features/search/planted.ts': 'sql`SELECT asset.id FROM near_duplicate ${joinAsset}`; say("No such asset")',
    'libs/features/search/migrations.ts': 'migration(`UPDATE job SET name = (SELECT title FROM asset)`)',
  };
  expect(await check(planted)).toEqual({ status: 0, faults: [] });
});
