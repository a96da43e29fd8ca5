import { migration } from '#platform';

/** PostgreSQL refuses to read JSON that spells a NUL or half of a surrogate pair, so those become spaces. */
const ownerInBody = String.raw`regexp_replace(body, '\\u(0000|d[89a-f]..)', '\\u0020', 'g')::json #>> '{data,userId}'`;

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
  // Version 0.1 named the owner of an event's asset only in the body.
  migration(
    'EventOwners',
    '2026-12-31T00:08Z',
    `
      UPDATE event SET owner_id = coalesce(${ownerInBody},
        (SELECT user_id FROM asset WHERE id = substring(event.body FROM '"data":[{]"assetId":"([0-9a-f-]{36})"')::uuid), user_id)
      WHERE owner_id IS NULL;
      UPDATE webhook_delivery SET user_ids = array_remove(ARRAY[${ownerInBody}], NULL) WHERE user_ids IS NULL;
      ALTER TABLE event ALTER owner_id SET NOT NULL;
      ALTER TABLE webhook_delivery ALTER user_ids SET NOT NULL;`,
  ),
];
