import { migration } from '#platform';

export const deliveryMigrations = [
  migration(
    'Delivery',
    '2026-12-25T00:04Z',
    `
      CREATE TABLE transformation (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        name text NOT NULL,
        alias text NOT NULL,
        commands jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        UNIQUE (tenant_id, alias)
      );

      CREATE TABLE background (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        name text NOT NULL,
        asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        metadata jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp()
      );
      CREATE INDEX background_tenant ON background (tenant_id, created_at);
      CREATE INDEX background_asset ON background (asset_id);

      CREATE TABLE edit (
        digest text PRIMARY KEY,
        tenant_id uuid NOT NULL,
        file_id uuid NOT NULL REFERENCES stored_file ON DELETE CASCADE,
        asset_id uuid NOT NULL,
        user_id text NOT NULL,
        recipe jsonb NOT NULL,
        picture jsonb,
        failure jsonb
      );
      CREATE INDEX edit_file ON edit (file_id);
      CREATE TABLE stored_render (
        object_key text PRIMARY KEY,
        file_id uuid REFERENCES stored_file ON DELETE CASCADE,
        size integer NOT NULL,
        ready boolean NOT NULL DEFAULT false,
        used_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX stored_render_file ON stored_render (file_id);

      -- Tells every edge, at the commit, to forget what it knows. The argument names the column that holds the id.
      CREATE FUNCTION announce_access_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          PERFORM pg_notify('access_changed', to_jsonb(OLD) ->> TG_ARGV[0]);
          RETURN NULL;
        END $$;
      CREATE TRIGGER access_changed AFTER UPDATE ON asset FOR EACH ROW
        WHEN (OLD.deliverable AND (NEW.status NOT IN ('queued', 'active', 'completed')
          OR (OLD.trashed_at, OLD.requires_signature, OLD.expires_at, OLD.status IN ('queued', 'active', 'completed'))
            IS DISTINCT FROM (NEW.trashed_at, NEW.requires_signature, NEW.expires_at, true)))
        EXECUTE FUNCTION announce_access_change('id');
      CREATE TRIGGER access_removed AFTER DELETE ON background FOR EACH ROW EXECUTE FUNCTION announce_access_change('id');
      CREATE TRIGGER access_removed AFTER DELETE ON asset FOR EACH ROW EXECUTE FUNCTION announce_access_change('id');
      CREATE TRIGGER access_changed AFTER UPDATE ON tenant FOR EACH ROW EXECUTE FUNCTION announce_access_change('id');
      CREATE TRIGGER access_changed AFTER UPDATE OR DELETE ON transformation FOR EACH ROW
        EXECUTE FUNCTION announce_access_change('tenant_id');`,
  ),
  migration(
    'Replacement',
    '2026-12-29T00:06Z',
    `
      CREATE TRIGGER file_replaced AFTER UPDATE OF file_id, user_id ON asset FOR EACH ROW
        WHEN (OLD.deliverable AND (OLD.file_id, OLD.user_id) <> (NEW.file_id, NEW.user_id)) EXECUTE FUNCTION announce_access_change('id');`,
  ),
  migration(
    'Transcodes',
    '2026-12-29T00:08Z',
    `
      CREATE TABLE transcode (
        digest text PRIMARY KEY,
        tenant_id uuid NOT NULL,
        file_id uuid NOT NULL REFERENCES stored_file ON DELETE CASCADE,
        recipe jsonb NOT NULL,
        marks bytea,
        anonymous boolean NOT NULL,
        size bigint,
        failure jsonb,
        ordered_at timestamptz NOT NULL DEFAULT now(),
        used_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX transcode_file ON transcode (file_id);
      CREATE INDEX transcode_waiting ON transcode (tenant_id) WHERE size IS NULL AND failure IS NULL`,
  ),
  // These copies may hold subtitles or user data that name a place. Each is made again, for free, under the same key.
  migration(
    'SanitizeAgain',
    '2026-12-31T00:12Z',
    `DELETE FROM transcode WHERE recipe ->> 'format' = 'original' AND size IS NOT NULL`,
  ),
  migration(
    'PathAccess',
    '2027-01-04T01:04Z',
    `
      CREATE TRIGGER address_changed AFTER UPDATE OF path, focal_point ON asset FOR EACH ROW
        WHEN ((OLD.path, OLD.focal_point) IS DISTINCT FROM (NEW.path, NEW.focal_point)) EXECUTE FUNCTION announce_access_change('id');
      CREATE TRIGGER slug_changed AFTER UPDATE OF slug ON tenant FOR EACH ROW EXECUTE FUNCTION announce_access_change('slug');
      CREATE FUNCTION announce_host() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          PERFORM pg_notify('access_changed', coalesce(NEW.name, OLD.name));
          RETURN NULL;
        END $$;
      CREATE TRIGGER access_changed AFTER INSERT OR DELETE ON tenant_host FOR EACH ROW EXECUTE FUNCTION announce_host();`,
  ),
];
