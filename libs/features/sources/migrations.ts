import { migration } from '#platform';

export const sourcesMigrations = [
  migration(
    'Sources',
    '2027-01-04T01:03Z',
    `
      CREATE TABLE source (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        folder text NOT NULL,
        location jsonb NOT NULL,
        -- Encrypted.
        credentials text,
        mode text NOT NULL,
        is_public boolean NOT NULL,
        config jsonb NOT NULL DEFAULT '{}',
        revalidate_seconds integer NOT NULL,
        sync_every_seconds integer,
        purged_at timestamptz NOT NULL DEFAULT 'epoch',
        -- The row stays until its assets have been dealt with.
        is_deleted boolean NOT NULL DEFAULT false,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp()
      );
      CREATE UNIQUE INDEX source_folder ON source (tenant_id, folder) WHERE NOT is_deleted;
      CREATE FUNCTION announce_source() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          PERFORM pg_notify('access_changed', NEW.tenant_id::text);
          RETURN NULL;
        END $$;
      CREATE TRIGGER access_changed AFTER INSERT OR UPDATE ON source FOR EACH ROW EXECUTE FUNCTION announce_source();

      -- A source's latest sync. It has a position for as long as its job goes on.
      CREATE TABLE source_sync (
        source_id uuid PRIMARY KEY REFERENCES source ON DELETE CASCADE,
        position jsonb,
        is_wanted_again boolean NOT NULL DEFAULT false,
        added integer NOT NULL DEFAULT 0,
        changed integer NOT NULL DEFAULT 0,
        removed integer NOT NULL DEFAULT 0,
        has_failed boolean NOT NULL DEFAULT false,
        message text,
        started_at timestamptz NOT NULL DEFAULT now(),
        listed_at timestamptz
      );

      CREATE TABLE source_file (
        source_id uuid NOT NULL REFERENCES source ON DELETE CASCADE,
        key text COLLATE "C" NOT NULL,
        -- The key with its accents composed, where that differs.
        composed_key text COLLATE "C",
        tag text NOT NULL,
        state text NOT NULL,
        asset_id uuid REFERENCES asset ON DELETE SET NULL,
        error text,
        checked_at timestamptz NOT NULL DEFAULT now(),
        checking_since timestamptz,
        replacement_id uuid,
        replacement_tag text,
        is_unlisted boolean NOT NULL DEFAULT false,
        is_of_sync boolean NOT NULL DEFAULT false,
        PRIMARY KEY (source_id, key)
      );
      CREATE INDEX source_file_composed ON source_file (source_id, composed_key) WHERE composed_key IS NOT NULL;
      CREATE INDEX source_file_asset ON source_file (asset_id);
      CREATE INDEX source_file_replacement ON source_file (replacement_id) WHERE replacement_id IS NOT NULL;
      CREATE INDEX source_file_open ON source_file (source_id) WHERE error IS NOT NULL OR is_unlisted OR is_of_sync;

      -- An asset that is restored follows its file again, and one that is given a file by hand no longer does.
      CREATE FUNCTION follow_asset() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          UPDATE source_file SET state = 'present', asset_id = CASE WHEN NEW.source_id IS NOT NULL THEN asset_id END WHERE asset_id = NEW.id;
          RETURN NULL;
        END $$;
      CREATE TRIGGER followed AFTER UPDATE OF trashed_at, source_id ON asset FOR EACH ROW
        WHEN (OLD.source_id IS NOT NULL AND (NEW.source_id IS NULL OR (OLD.trashed_at IS NOT NULL AND NEW.trashed_at IS NULL)))
        EXECUTE FUNCTION follow_asset();

      CREATE TABLE linked_file (
        file_id uuid PRIMARY KEY REFERENCES stored_file ON DELETE CASCADE,
        -- With no foreign key, since the files of a deleted source stay in the trash for a while.
        source_id uuid NOT NULL,
        key text NOT NULL,
        tag text NOT NULL,
        size bigint NOT NULL,
        file_hash text
      );`,
  ),
];
