import { migration } from '#platform';

export const jobsMigrations = [
  migration(
    'Jobs',
    '2026-12-25T00:00Z',
    `
      CREATE TABLE job (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        tenant_id uuid NOT NULL,
        queue text NOT NULL,
        name text NOT NULL,
        payload jsonb NOT NULL,
        units real NOT NULL,
        turn integer,
        tries integer NOT NULL DEFAULT 0,
        created_at timestamptz NOT NULL DEFAULT now(),
        relayed_at timestamptz,
        failed_at timestamptz,
        error text
      ) WITH (autovacuum_vacuum_scale_factor = 0.02);
      CREATE INDEX job_unrelayed ON job (id) WHERE relayed_at IS NULL;
      CREATE INDEX job_queue_turn ON job (queue, turn) WHERE turn IS NOT NULL;
      CREATE INDEX job_tenant_turn ON job (queue, tenant_id, turn) WHERE turn IS NOT NULL;
      CREATE TABLE task (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        tenant_id uuid NOT NULL,
        type text NOT NULL,
        subject text NOT NULL,
        status text NOT NULL DEFAULT 'queued',
        result jsonb,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX task_open ON task (tenant_id, subject) WHERE status IN ('queued', 'active');
      CREATE TABLE chore (name text PRIMARY KEY, started_at timestamptz NOT NULL);`,
  ),
  migration(
    'Backlog',
    '2026-12-26T00:01Z',
    `
      ALTER TABLE job
        ADD priority smallint NOT NULL DEFAULT 1,
        ADD position bigint,
        ADD submitter text,
        ADD express boolean NOT NULL DEFAULT false,
        ADD due_at timestamptz;
      DROP INDEX job_unrelayed;
      CREATE INDEX job_backlog ON job (queue, tenant_id, priority, coalesce(position, id), id)
        WHERE relayed_at IS NULL AND failed_at IS NULL;
      CREATE INDEX job_dispatched ON job (queue, tenant_id) WHERE relayed_at IS NOT NULL AND failed_at IS NULL;
      CREATE INDEX job_interactive ON job (tenant_id, submitter) WHERE priority = 0;`,
  ),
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
  migration('JobTurns', '2026-12-31T00:00Z', 'ALTER TABLE job DROP turn'),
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
    'JobMembers',
    '2027-01-01T00:00Z',
    `
      ALTER TABLE job ADD member text NOT NULL DEFAULT '', ADD spare boolean NOT NULL DEFAULT false;
      DROP INDEX job_backlog;
      CREATE INDEX job_backlog ON job (queue, tenant_id, member, priority, coalesce(position, id), id)
        WHERE relayed_at IS NULL AND failed_at IS NULL;`,
  ),
];
