import { migration } from '#platform';

export const dialectsMigrations = [
  migration(
    'Cloudinary',
    '2027-01-05T01:01Z',
    `
      CREATE TABLE cloudinary_credential (
        key_id uuid PRIMARY KEY REFERENCES api_key ON DELETE CASCADE,
        tenant_id uuid NOT NULL REFERENCES tenant,
        api_key text NOT NULL,
        secret text NOT NULL,
        config jsonb NOT NULL
      );
      CREATE INDEX cloudinary_credential_tenant ON cloudinary_credential (tenant_id);
      CREATE TABLE cloudinary_transformation (
        tenant_id uuid NOT NULL REFERENCES tenant,
        name text COLLATE "C" NOT NULL,
        steps text NOT NULL,
        PRIMARY KEY (tenant_id, name)
      );
      CREATE TABLE cloudinary_preset (
        tenant_id uuid NOT NULL REFERENCES tenant,
        name text COLLATE "C" NOT NULL,
        is_unsigned boolean NOT NULL,
        settings jsonb NOT NULL,
        PRIMARY KEY (tenant_id, name)
      );
      CREATE TABLE cloudinary_folder (
        tenant_id uuid NOT NULL REFERENCES tenant,
        path text COLLATE "C" NOT NULL,
        PRIMARY KEY (tenant_id, path)
      );

      CREATE FUNCTION announce_to_tenant() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          PERFORM pg_notify('access_changed', coalesce(NEW.tenant_id, OLD.tenant_id)::text);
          RETURN NULL;
        END $$;
      CREATE TRIGGER access_changed AFTER INSERT ON cloudinary_credential FOR EACH ROW EXECUTE FUNCTION announce_to_tenant();
      CREATE TRIGGER access_changed AFTER UPDATE OF revoked_at ON api_key FOR EACH ROW EXECUTE FUNCTION announce_to_tenant();
      CREATE TRIGGER access_changed AFTER INSERT OR UPDATE OR DELETE ON cloudinary_transformation FOR EACH ROW
        EXECUTE FUNCTION announce_to_tenant();`,
  ),
];
