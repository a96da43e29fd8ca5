import { join } from 'node:path';
import { matchingInAnyTenant } from '#assets';
import {
  findServer,
  runTool,
  sql,
  streamTool,
  ToolFailed,
  type Session,
  type Settings,
  type Transaction,
} from '#platform';
import type { Archive } from './archive.js';

export const dumpPath = 'database.dump';

/** Caches and schedules, which fill again by themselves. */
const leftEmpty = ['stored_render', 'chore'];
const seconds = 20 * 86_400;

/** How libpq's programs reach the server itself, past any pooler. The password stays off their command line. */
async function connectionOf(settings: Settings): Promise<{ dbname: string; env: Record<string, string> }> {
  const url = new URL((await findServer(settings.databaseListenUrl ?? settings.databaseUrl)).address);
  const options = url.searchParams;
  const inherited = Object.entries(process.env).filter(([name]) => /^(PG|HOME$|SSL_CERT_)/.test(name));
  const env = Object.fromEntries(inherited) as Record<string, string>;
  // The build in the image would look for the system's certificates where it was compiled.
  env.SSL_CERT_DIR = process.env.SSL_CERT_DIR ?? '/etc/ssl/certs';
  if (url.password) {
    env.PGPASSWORD = decodeURIComponent(url.password);
    url.password = '';
  }
  // These spellings are node-postgres's own.
  if (options.get('sslmode') === 'no-verify' || /^(true|1|no-verify)$/.test(options.get('ssl') ?? ''))
    options.set('sslmode', 'require');
  for (const name of ['ssl', 'uselibpqcompat']) options.delete(name);
  return { dbname: `--dbname=${url.href.replaceAll('+', '%20')}`, env };
}

/** Writes the database as this transaction sees it, in pg_dump's custom format. */
export async function dumpDatabase(
  settings: Settings,
  tx: Transaction,
  archive: Archive,
): Promise<{ schema: string; sha256: string }> {
  const { schema, snapshot } = await tx.one<{ schema: string; snapshot: string }>(
    sql`SELECT current_schema() AS schema, pg_export_snapshot() AS snapshot`,
  );
  const { dbname, env } = await connectionOf(settings);
  const args = [
    ...[
      '--format=custom',
      '--no-password',
      '--no-privileges',
      `--schema="${schema}"`,
      `--snapshot=${snapshot}`,
      dbname,
    ],
    ...leftEmpty.map((table) => `--exclude-table-data=${table}`),
  ];
  return { schema, sha256: await archive.write(dumpPath, streamTool('pg_dump', args, { seconds, env })) };
}

/** Drops every table and function, but those of extensions. It fails if the deployment has gained an asset meanwhile. */
export const emptying = sql`
  DO $$
    DECLARE
      tables text := (SELECT string_agg(oid::regclass::text, ',') FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
        AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e'));
      functions text;
    BEGIN
      EXECUTE 'LOCK ' || tables;
      IF EXISTS (SELECT ${matchingInAnyTenant(sql`true`)}) THEN RAISE 'This deployment has assets. A backup is restored only into one that has none'; END IF;
      EXECUTE 'DROP TABLE ' || tables || ' CASCADE';
      SELECT string_agg(oid::regprocedure::text, ',') INTO functions FROM pg_proc WHERE pronamespace = current_schema()::regnamespace
        AND pg_has_role(proowner, 'USAGE') AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e');
      EXECUTE 'DROP FUNCTION ' || functions || ' CASCADE';
    END $$`;

/** Replaces the tables with those of the dump, in one transaction. They have yet to be migrated. */
export async function restoreDatabase(
  settings: Settings,
  session: Session,
  archive: Archive,
  { schema, sha256 }: { schema: string; sha256: string },
): Promise<void> {
  const own = await session.one<{ schema: string }>(sql`SELECT current_schema() AS schema`);
  if (own.schema !== schema)
    throw new Error(`The backup is of the schema ${schema}, and this deployment uses ${own.schema}`);
  await archive.verify(dumpPath, sha256);
  const { dbname, env } = await connectionOf(settings);
  const args = ['--no-psqlrc', '--no-password', '--quiet', '--set=ON_ERROR_STOP=1', dbname];
  for (let tries = 1; ; tries++) {
    try {
      await runTool('psql', args, { seconds, env, input: restoreScript(join(archive.folder, dumpPath), schema) });
      return;
    } catch (error) {
      if (tries === 5 || !(error instanceof ToolFailed && error.output.includes('deadlock'))) throw error;
    }
  }
}

/** It commits only at its very end, so a script that is cut short changes nothing. */
async function* restoreScript(path: string, schema: string): AsyncIterable<Buffer | string> {
  yield `BEGIN;\n${emptying.compile([])};\n`;
  const only = ['--no-owner', '--no-privileges', '--no-comments', '--no-tablespaces', `--schema=${schema}`];
  let head: string | undefined = '';
  for await (const chunk of streamTool('pg_restore', [...only, '--file=-', path], { seconds })) {
    if (head === undefined) yield chunk;
    else head += chunk.toString('latin1');
    if (!head?.includes('\nCREATE ')) continue;
    // pg_restore begins with the settings of its own release, and servers before 17 refuse this one.
    yield Buffer.from(head.replace('\nSET transaction_timeout = 0;', ''), 'latin1');
    head = undefined;
  }
  if (head !== undefined) throw new Error('The backup holds no table');
  yield 'COMMIT;\n';
}
