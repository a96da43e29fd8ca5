import { migration } from '#platform';

const indexed = [
  'user_id',
  'status',
  'trashed_at',
  'expires_at',
  'original_name',
  'title',
  'tags',
  'people',
  'labels',
  'captions',
  'location_string',
  'mime_type',
  'camera_make',
  'camera_model',
  'capture_date',
  'capture_local_time',
  'created_at',
  "ai -> 'summaryLong'",
];
const indexedOf = (row: string): string => indexed.map((column) => `${row}.${column}`).join();

export const searchMigrations = [
  migration(
    'KeywordIndex',
    '2027-01-04T00:01Z',
    `
      -- The assets that have changed since they were indexed. Each change adds a row, so that no writer waits for another.
      CREATE TABLE search_backlog (
        tenant_id uuid NOT NULL,
        id bigint GENERATED ALWAYS AS IDENTITY,
        asset_id uuid NOT NULL,
        user_id text NOT NULL,
        with_text boolean NOT NULL
      );
      INSERT INTO search_backlog (tenant_id, asset_id, user_id, with_text)
      SELECT asset.tenant_id, id, user_id, asset_id IS NOT NULL FROM asset LEFT JOIN asset_text ON asset_id = id ORDER BY created_at;
      ALTER TABLE search_backlog ADD PRIMARY KEY (tenant_id, id);

      CREATE FUNCTION note_asset_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          INSERT INTO search_backlog (tenant_id, asset_id, user_id, with_text)
          SELECT DISTINCT coalesce(NEW.tenant_id, OLD.tenant_id), coalesce(NEW.id, OLD.id), owner, TG_OP = 'DELETE'
          FROM unnest(ARRAY[NEW.user_id, OLD.user_id]) AS owner WHERE owner IS NOT NULL;
          RETURN NULL;
        END $$;
      CREATE TRIGGER indexed AFTER INSERT OR DELETE ON asset FOR EACH ROW EXECUTE FUNCTION note_asset_change();
      CREATE TRIGGER reindexed AFTER UPDATE ON asset FOR EACH ROW
        WHEN ((${indexedOf('OLD')}) IS DISTINCT FROM (${indexedOf('NEW')})) EXECUTE FUNCTION note_asset_change();

      CREATE FUNCTION note_text_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          INSERT INTO search_backlog (tenant_id, asset_id, user_id, with_text)
          SELECT tenant_id, id, user_id, true FROM asset WHERE id = coalesce(NEW.asset_id, OLD.asset_id);
          RETURN NULL;
        END $$;
      CREATE TRIGGER indexed AFTER INSERT OR DELETE OR UPDATE OF pages, transcript ON asset_text FOR EACH ROW EXECUTE FUNCTION note_text_change();

      -- An asset as it was indexed. It outlives the asset until its postings are removed, so it has no foreign key.
      CREATE TABLE search_document (
        asset_id uuid NOT NULL,
        tenant_id uuid NOT NULL,
        number integer NOT NULL,
        name text NOT NULL,
        own text NOT NULL,
        captions text NOT NULL,
        place text NOT NULL,
        labels text NOT NULL,
        summary text NOT NULL,
        facets jsonb NOT NULL,
        text text,
        PRIMARY KEY (asset_id) INCLUDE (number),
        UNIQUE (tenant_id, number) INCLUDE (asset_id)
      );

      CREATE TABLE search_block (
        tenant_id uuid,
        block integer,
        size integer NOT NULL,
        oldest timestamptz NOT NULL,
        newest timestamptz NOT NULL,
        version uuid NOT NULL DEFAULT gen_random_uuid(),
        PRIMARY KEY (tenant_id, block)
      );

      CREATE TABLE search_posting (
        tenant_id uuid,
        block integer,
        kind text COLLATE "C",
        term text COLLATE "C",
        field text COLLATE "C",
        numbers bytea NOT NULL,
        long_term text,
        PRIMARY KEY (tenant_id, kind, term, field, block)
      ) WITH (fillfactor = 85);
      CREATE INDEX search_posting_values ON search_posting (tenant_id, kind, block) WHERE field = '';
      -- A bitmap is read at every search, and is too small to be worth compressing.
      ALTER TABLE search_posting ALTER numbers SET STORAGE PLAIN;

      DELETE FROM deferred_statement WHERE name IN ('asset_captions', 'asset_place', 'face_name');
      UPDATE deferred_statement SET statement = replace(statement, 'keywords || body', 'keywords') WHERE name = 'folded names';
      DROP INDEX IF EXISTS asset_captions, asset_place, face_name;
      DROP FUNCTION fold_summary CASCADE;
      DROP FUNCTION literally;
      ALTER TABLE asset DROP body;`,
  ),
];
