import { migration } from '#platform';

export const eventsMigrations = [
  migration(
    'Events',
    '2026-12-25T00:08Z',
    `
      CREATE TABLE event (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        tenant_id uuid NOT NULL,
        user_id text NOT NULL,
        type text NOT NULL,
        body text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX event_tenant ON event (tenant_id, id);
      CREATE TABLE webhook (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        tenant_id uuid NOT NULL REFERENCES tenant,
        user_id text NOT NULL,
        url text NOT NULL,
        events text[] NOT NULL,
        config jsonb NOT NULL,
        secret text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX webhook_owner ON webhook (tenant_id, user_id);
      CREATE TABLE webhook_delivery (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        webhook_id bigint NOT NULL REFERENCES webhook ON DELETE CASCADE,
        event text NOT NULL,
        body text NOT NULL,
        status text NOT NULL DEFAULT 'pending',
        attempts jsonb NOT NULL DEFAULT '[]',
        failures integer NOT NULL DEFAULT 0,
        due_at timestamptz DEFAULT now(),
        begun_at timestamptz NOT NULL DEFAULT now(),
        created_at timestamptz NOT NULL DEFAULT clock_timestamp()
      );
      CREATE INDEX webhook_delivery_due ON webhook_delivery (webhook_id, due_at) WHERE due_at IS NOT NULL;
      CREATE INDEX webhook_delivery_log ON webhook_delivery (webhook_id, created_at);`,
  ),
  migration(
    'Audit',
    '2026-12-29T00:04Z',
    `
      -- The end user whose asset it tells of, which need not be the one who is told.
      ALTER TABLE event ADD owner_id text;
      ALTER TABLE webhook_delivery ADD user_ids text[];
      CREATE TABLE audit_entry (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        tenant_id uuid NOT NULL,
        at timestamptz NOT NULL DEFAULT clock_timestamp(),
        action text NOT NULL,
        key_id uuid,
        user_id text NOT NULL,
        asset_id uuid,
        owner_id text,
        subject text
      );
      CREATE INDEX audit_entry_tenant ON audit_entry (tenant_id, id);
      CREATE INDEX audit_entry_erasure ON audit_entry (tenant_id, user_id) WHERE action = 'user.erased';
      CREATE INDEX audit_entry_asset ON audit_entry (asset_id) WHERE asset_id IS NOT NULL;`,
  ),
];
