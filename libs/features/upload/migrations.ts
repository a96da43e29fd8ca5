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
  migration(
    'RepeatedRequests',
    '2026-12-31T00:09Z',
    `
      ALTER TABLE staged_upload ADD registered_as uuid, ADD registered_version text;
      UPDATE staged_upload SET registered_as = asset.id, registered_version = asset.source ->> 'version'
      FROM asset WHERE asset.id = asset_id AND asset.source ? 'version';
      UPDATE staged_upload SET registered_version = 'finished'
      WHERE received = size AND NOT EXISTS (SELECT FROM staged_part WHERE key = staged_upload.key);

      CREATE TABLE idempotent_answer (
        tenant_id uuid NOT NULL REFERENCES tenant,
        user_id text NOT NULL,
        key text NOT NULL,
        digest text NOT NULL,
        answer json NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (tenant_id, user_id, key)
      );
      CREATE INDEX idempotent_answer_age ON idempotent_answer (created_at);`,
  ),
  // Version 0.2 carried a replacement in its job's payload, and its outcome in a task.
  migration(
    'Replacements',
    '2027-01-02T00:01Z',
    `
      CREATE TABLE replacement (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL,
        -- With no foreign key, since a swap locks this row before the asset's, and a deletion would do the reverse.
        asset_id uuid NOT NULL,
        user_id text NOT NULL,
        key_id uuid,
        config jsonb NOT NULL,
        changes jsonb NOT NULL,
        stages jsonb NOT NULL DEFAULT '{}',
        status text NOT NULL DEFAULT 'waiting',
        failure jsonb,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      UPDATE job SET payload = payload || jsonb_build_object('replacementId', gen_random_uuid()) WHERE name = 'asset.replace';
      INSERT INTO replacement (id, tenant_id, asset_id, user_id, key_id, config, changes, stages)
      SELECT (payload ->> 'replacementId')::uuid, job.tenant_id, (payload ->> 'assetId')::uuid, payload #>> '{by,userId}',
        (payload #>> '{by,keyId}')::uuid, payload -> 'config', (payload -> 'candidate') - 'config', payload -> 'passed'
      FROM job JOIN task ON task.id = (payload ->> 'taskId')::bigint WHERE name = 'asset.replace' AND task.status IN ('queued', 'active');
      UPDATE job SET payload = jsonb_build_object('assetId', payload -> 'assetId', 'replacementId', payload -> 'replacementId')
      WHERE name = 'asset.replace';
      DELETE FROM task WHERE type = 'replacement';`,
  ),
  migration('Overwrites', '2027-01-04T01:02Z', `ALTER TABLE replacement ADD terms jsonb NOT NULL DEFAULT '{}'`),
];
