import { migration } from '#platform';

export const damMigrations = [
  migration(
    'Dam',
    '2026-12-25T00:06Z',
    `
      CREATE TABLE asset_event (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL,
        asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        user_id text NOT NULL,
        event_type text NOT NULL,
        event_data jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp()
      );
      CREATE INDEX asset_event_asset ON asset_event (asset_id, created_at);
      CREATE TABLE asset_relationship (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL,
        source_asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        target_asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        relationship_type text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        UNIQUE (source_asset_id, target_asset_id, relationship_type)
      );
      CREATE INDEX asset_relationship_target ON asset_relationship (target_asset_id);
      CREATE TABLE asset_group (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        user_id text NOT NULL,
        name text NOT NULL,
        metadata jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp()
      );
      CREATE INDEX asset_group_tenant ON asset_group (tenant_id, created_at);
      CREATE TABLE group_member (
        group_id uuid NOT NULL REFERENCES asset_group ON DELETE CASCADE,
        asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        position bigint GENERATED ALWAYS AS IDENTITY,
        PRIMARY KEY (group_id, asset_id)
      );
      CREATE INDEX group_member_asset ON group_member (asset_id);`,
  ),
];
