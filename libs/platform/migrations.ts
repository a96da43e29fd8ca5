import { migration } from './database/migration.js';

export const platformMigrations = [
  migration(
    'Deferral',
    '2026-12-26T00:01:30Z',
    `
      CREATE TABLE deferred_statement (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text NOT NULL, statement text NOT NULL);
      -- For a statement whose time grows with the library. In a migration it would keep the tables locked meanwhile, so
      -- a worker runs it afterwards, unless they are small.
      CREATE FUNCTION defer(name text, statement text) RETURNS void LANGUAGE plpgsql AS $$
        BEGIN
          IF (SELECT count(*) FROM (SELECT FROM asset LIMIT 20000) few) + (SELECT count(*) FROM (SELECT FROM usage_entry LIMIT 200000) few) / 10 < 20000
          THEN EXECUTE statement;
          ELSE INSERT INTO deferred_statement (name, statement) VALUES (name, statement);
          END IF;
        END $$;`,
  ),
  migration(
    'RunningTotals',
    '2026-12-29T00:11Z',
    `
      CREATE TABLE running_total (
        name text NOT NULL,
        tenant_id uuid NOT NULL,
        key text NOT NULL,
        amount bigint NOT NULL,
        merged boolean NOT NULL DEFAULT false
      );
      CREATE INDEX running_total_key ON running_total (name, tenant_id, left(key, 200));
      CREATE INDEX running_total_unmerged ON running_total (name) WHERE NOT merged;`,
  ),
  // Readers trust the running totals, so those that were deferred are counted now.
  migration(
    'WholeTotals',
    '2026-12-31T00:01Z',
    `
      DO $$
        DECLARE due record;
        BEGIN
          FOR due IN DELETE FROM deferred_statement WHERE name LIKE '% totals' RETURNING statement LOOP
            EXECUTE due.statement;
          END LOOP;
        END $$`,
  ),
  migration(
    'LinkSecret',
    '2026-12-26T00:00Z',
    `CREATE TABLE link_secret AS SELECT gen_random_uuid()::text || gen_random_uuid()::text AS secret`,
  ),
];
