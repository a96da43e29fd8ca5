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
  migration('JobTurns', '2026-12-31T00:00Z', 'ALTER TABLE job DROP turn'),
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
