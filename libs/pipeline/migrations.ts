import { migration } from '#platform';

export const pipelineMigrations = [
  // No row of `asset` is touched here. `LegacyRows` moves what they hold, a few at a time.
  migration(
    'Stages',
    '2026-12-26T00:03Z',
    `
      CREATE TABLE asset_stage (
        asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        run integer NOT NULL,
        charged integer NOT NULL DEFAULT 0,
        version smallint,
        background boolean NOT NULL DEFAULT false,
        stage text NOT NULL,
        status text NOT NULL,
        reason text,
        queue text,
        payer text,
        model text,
        PRIMARY KEY (asset_id, stage)
      );
      -- It waits for the last release's pods to be gone, as they read only the old columns.
      CREATE TABLE legacy_cursor AS
        SELECT '00000000-0000-0000-0000-000000000000'::uuid AS after_id, now() + interval '15 minutes' AS not_before;`,
  ),
];
