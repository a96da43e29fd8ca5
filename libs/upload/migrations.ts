import { migration } from '#platform';

export const uploadMigrations = [
  migration(
    'Upload',
    '2026-12-25T00:05Z',
    `
      CREATE TABLE staged_upload (
        key text PRIMARY KEY,
        tenant_id uuid NOT NULL REFERENCES tenant,
        asset_id uuid,
        name text NOT NULL,
        mime_type text,
        size bigint,
        received bigint NOT NULL DEFAULT 0,
        metadata json,
        writer uuid,
        touched_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE TABLE staged_part (
        key text NOT NULL REFERENCES staged_upload ON DELETE CASCADE,
        start bigint NOT NULL,
        object_key text NOT NULL,
        PRIMARY KEY (key, start)
      );`,
  ),
  migration('UploadOwner', '2026-12-29T00:07Z', 'ALTER TABLE staged_upload ADD user_id text'),
];
