import { migrateTo, startPostgres } from './postgres.js';

/** Its `template1` is migrated, so each database that a test file creates has the schema. */
export default async function startSharedPostgres() {
  globalThis.sharedPostgres = await startPostgres();
  process.env.TEST_POSTGRES_URL = globalThis.sharedPostgres.url;
  await migrateTo(new URL('template1', process.env.TEST_POSTGRES_URL).href);
}
