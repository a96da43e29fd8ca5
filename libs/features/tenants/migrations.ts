import { migration } from '#platform';

export const tenantsMigrations = [
  migration(
    'Tenancy',
    '2026-12-25T00:01Z',
    `
      CREATE TABLE tenant (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        kind text NOT NULL CHECK (kind IN ('organization', 'personal')),
        name text NOT NULL,
        org_id text GENERATED ALWAYS AS (CASE kind WHEN 'personal' THEN 'default-org' ELSE id::text END) STORED,
        strict boolean NOT NULL DEFAULT false,
        allowance bigint,
        billing_method boolean NOT NULL DEFAULT false,
        cap bigint,
        user_cap bigint,
        show_cost boolean NOT NULL DEFAULT true,
        signing_key text NOT NULL,
        old_signing_keys jsonb NOT NULL DEFAULT '[]',
        created_at timestamptz NOT NULL DEFAULT now(),
        UNIQUE (kind, name)
      );
      CREATE TABLE api_key (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        name text NOT NULL,
        hash bytea NOT NULL UNIQUE,
        prefix text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        revoked_at timestamptz
      );`,
  ),
  migration(
    'Access',
    '2026-12-29T00:03Z',
    `
      ALTER TABLE tenant ADD allowed_origins text[], ADD deduplicate text NOT NULL DEFAULT 'organization', ADD erased_at timestamptz;
      ALTER TABLE api_key ADD scopes text[] NOT NULL DEFAULT '{read,upload,write}', ADD expires_at timestamptz, ADD last_used_at timestamptz;
      CREATE TABLE upload_preset (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        name text NOT NULL,
        rules jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        UNIQUE (tenant_id, name)
      );
      CREATE TABLE access_token (
        hash bytea PRIMARY KEY,
        tenant_id uuid NOT NULL,
        key_id uuid NOT NULL REFERENCES api_key ON DELETE CASCADE,
        preset_id uuid REFERENCES upload_preset ON DELETE CASCADE,
        user_id text NOT NULL,
        scopes text[] NOT NULL,
        expires_at timestamptz NOT NULL
      );
      CREATE INDEX access_token_key ON access_token (key_id, expires_at);`,
  ),
  migration(
    'Account',
    '2026-12-25T00:09Z',
    `
      CREATE TABLE ticket (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        user_id text NOT NULL,
        subject text NOT NULL,
        headline text NOT NULL,
        message text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );`,
  ),
  migration(
    'SlugsAndHosts',
    '2027-01-04T01:00Z',
    `
      ALTER TABLE tenant ADD slug text UNIQUE, ADD unsigned_transformations text NOT NULL DEFAULT 'any';
      -- The letters and digits of the name. Where another tenant has that slug, or there are none, the start of the id follows.
      CREATE FUNCTION give_slug() RETURNS trigger LANGUAGE plpgsql AS $$
        DECLARE plain text := btrim(left(btrim(regexp_replace(fold(NEW.name), '[^a-z0-9]+', '-', 'g'), '-'), 50), '-');
        BEGIN
          PERFORM pg_advisory_xact_lock(hashtextextended('slugs', 0));
          NEW.slug := CASE WHEN plain <> '' AND NOT EXISTS (SELECT FROM tenant WHERE slug = plain) THEN plain
            ELSE coalesce(nullif(plain, ''), 'org') || '-' || left(NEW.id::text, 8) END;
          RETURN NEW;
        END $$;
      CREATE TRIGGER slug_given BEFORE INSERT OR UPDATE ON tenant FOR EACH ROW WHEN (NEW.slug IS NULL) EXECUTE FUNCTION give_slug();
      DO $$
        DECLARE one uuid;
        BEGIN
          FOR one IN SELECT id FROM tenant ORDER BY created_at LOOP UPDATE tenant SET slug = NULL WHERE id = one; END LOOP;
        END $$;
      ALTER TABLE tenant ALTER slug SET NOT NULL;

      CREATE TABLE tenant_host (name text PRIMARY KEY, tenant_id uuid NOT NULL REFERENCES tenant, dialect text NOT NULL);
      CREATE INDEX tenant_host_tenant ON tenant_host (tenant_id);`,
  ),
  migration('UrlSecrets', '2027-01-05T01:00Z', 'ALTER TABLE tenant ADD url_secrets text'),
];
