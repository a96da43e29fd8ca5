import { deferred, deferredIndex, migration } from '#platform';
import { totalsMigrations } from './totals-migrations.js';

const unaccented = `lower(@extschema:unaccent@.unaccent('@extschema:unaccent@.unaccent', normalize($1, NFKC)))`;
/** Hebrew's points, and Arabic's harakat and tatweel. `unaccent` knows none of them, nor the forms of alef. */
const vowelMarks = '\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670';
const alefs = '\u0622\u0623\u0625\u0671';

/** Changes `fold`, and writes again the rows that it affects, so that their generated columns and indexes follow. */
const refolding = (expression: string): string => `
  CREATE OR REPLACE FUNCTION fold(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE STRICT RETURN ${expression};
  ${deferred('folded names', "UPDATE asset SET original_name = original_name, ai = ai WHERE keywords || body ~ '[\u0591-\u06ff]'")}
  ${deferred('folded text', "UPDATE asset_text SET pages = pages WHERE body ~ '[\u0591-\u06ff]'")}`;

const mayBeInterlaced = `(picture ->> 'format' IN ('jpeg', 'png') AND NOT picture ? 'interlaced')`;

export const assetsMigrations = [
  migration(
    'Assets',
    '2026-12-25T00:03Z',
    `
      CREATE EXTENSION IF NOT EXISTS unaccent WITH SCHEMA public;
      CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;
      CREATE EXTENSION IF NOT EXISTS btree_gin WITH SCHEMA public;

      -- Text without case or accents. Declared immutable so that it can be indexed.
      CREATE FUNCTION fold(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE STRICT
        RETURN ${unaccented};
      -- The LIKE pattern for folded text that contains this. Escaped after folding, which can turn ％ into %.
      CREATE FUNCTION containing(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE STRICT
        RETURN '%' || replace(replace(replace(fold($1), chr(92), repeat(chr(92), 2)), '%', chr(92) || '%'), '_', chr(92) || '_') || '%';
      -- The same for a regular expression.
      CREATE FUNCTION literally(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE STRICT
        RETURN regexp_replace(fold($1), '[!-/:-@[-^{-~]', repeat(chr(92), 3) || '&', 'g');
      CREATE FUNCTION strings(jsonb, jsonpath) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
        RETURN ARRAY(SELECT value #>> '{}' FROM jsonb_path_query($1, $2) AS value WHERE value <> 'null');
      CREATE FUNCTION names(jsonb) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
        RETURN ARRAY(SELECT DISTINCT unnest(strings($1, '$[*].name')));
      CREATE FUNCTION folded_lines(text[]) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
        RETURN fold(regexp_replace(array_to_string($1, ' '), '[[:space:]]+', ' ', 'g'));

      CREATE TABLE stored_file (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        discard_at timestamptz
      );
      CREATE INDEX stored_file_discard ON stored_file (discard_at) WHERE discard_at IS NOT NULL;

      CREATE TABLE removed_file (id uuid PRIMARY KEY, tenant_id uuid NOT NULL, sweep_at timestamptz NOT NULL);

      CREATE TABLE asset (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        user_id text NOT NULL,
        key_id uuid,
        file_id uuid NOT NULL REFERENCES stored_file,
        file_hash text,
        size bigint NOT NULL DEFAULT 0,
        mime_type text NOT NULL,
        original_name text NOT NULL,
        title text,
        tags text[] NOT NULL DEFAULT '{}',
        metadata jsonb NOT NULL DEFAULT '{}',
        status text NOT NULL,
        deliverable boolean NOT NULL DEFAULT false,
        config jsonb NOT NULL,
        run integer NOT NULL DEFAULT 1,
        stages jsonb NOT NULL DEFAULT '{}',
        picture jsonb,
        width integer,
        height integer,
        thumbhash text,
        colors text[] NOT NULL DEFAULT '{}',
        embedding_model text,
        capture_date timestamptz,
        camera_make text,
        camera_model text,
        exif jsonb,
        location jsonb,
        location_string text,
        media jsonb,
        page_count integer,
        charset text,
        ai jsonb NOT NULL DEFAULT '{}',
        pages text[],
        transcript jsonb,
        cutout jsonb,
        hls_stream jsonb,
        source jsonb,
        duplicate boolean NOT NULL DEFAULT false,
        requires_signature boolean NOT NULL DEFAULT false,
        expires_at timestamptz,
        trashed_at timestamptz,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        updated_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        people text[] GENERATED ALWAYS AS (names(ai -> 'faces')) STORED,
        labels text[] GENERATED ALWAYS AS (names(ai -> 'labels')) STORED,
        keywords text GENERATED ALWAYS AS (
          folded_lines(ARRAY[original_name, title, location_string] || tags || names(ai -> 'faces') || names(ai -> 'labels'))) STORED,
        body text GENERATED ALWAYS AS (folded_lines(ARRAY[ai ->> 'summaryLong'] || pages || strings(transcript, '$[*].text'))) STORED
      ) WITH (fillfactor = 85);
      CREATE INDEX asset_added ON asset (tenant_id, created_at, id) WHERE trashed_at IS NULL;
      CREATE INDEX asset_created ON asset (tenant_id, coalesce(capture_date, created_at), id) WHERE trashed_at IS NULL;
      CREATE INDEX asset_name ON asset (tenant_id, left(fold(original_name), 200), id) WHERE trashed_at IS NULL;
      CREATE INDEX asset_type ON asset (tenant_id, mime_type text_pattern_ops) WHERE trashed_at IS NULL;
      CREATE INDEX asset_key ON asset (tenant_id, key_id, created_at) WHERE trashed_at IS NULL;
      CREATE INDEX asset_status ON asset (tenant_id, status, created_at) WHERE trashed_at IS NULL;
      CREATE INDEX asset_tags ON asset USING gin (tenant_id, tags);
      CREATE INDEX asset_metadata ON asset USING gin (tenant_id, metadata jsonb_path_ops);
      CREATE INDEX asset_trashed ON asset (tenant_id, created_at, id) WHERE trashed_at IS NOT NULL;
      CREATE INDEX asset_expiring ON asset (expires_at) WHERE expires_at IS NOT NULL;
      CREATE INDEX asset_body ON asset USING gin (tenant_id, body @extschema:pg_trgm@.gin_trgm_ops);
      CREATE INDEX asset_owner ON asset (tenant_id, user_id, created_at) WHERE trashed_at IS NULL;
      CREATE INDEX asset_hash ON asset (tenant_id, file_hash);
      CREATE INDEX asset_file ON asset (file_id);
      CREATE INDEX asset_keywords ON asset USING gin (tenant_id, keywords @extschema:pg_trgm@.gin_trgm_ops);

      CREATE TABLE asset_vector (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        tenant_id uuid NOT NULL,
        asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        model text NOT NULL,
        moment integer NOT NULL,
        place jsonb,
        vector bytea NOT NULL,
        indexed boolean NOT NULL DEFAULT false,
        UNIQUE (asset_id, model, moment)
      );
      CREATE INDEX asset_vector_tenant ON asset_vector (tenant_id, model, id);

      CREATE TABLE picture_space (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        active text NOT NULL,
        building text,
        retired text,
        changed_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE face (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL,
        asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        face_id uuid NOT NULL DEFAULT gen_random_uuid(),
        name text,
        named_by_user boolean NOT NULL DEFAULT false,
        box jsonb NOT NULL,
        score real NOT NULL,
        yaw real NOT NULL,
        roll real NOT NULL,
        confirmed boolean NOT NULL,
        smile boolean,
        eyes_open boolean,
        model text NOT NULL,
        vector bytea
      );
      CREATE INDEX face_asset ON face (asset_id);
      CREATE INDEX face_face ON face (face_id);
      CREATE INDEX face_tenant ON face (tenant_id, id);
      CREATE INDEX face_named ON face (tenant_id) WHERE named_by_user;`,
  ),
  migration(
    'AssetText',
    '2026-12-26T00:02Z',
    `
      CREATE TABLE asset_text (
        asset_id uuid PRIMARY KEY REFERENCES asset ON DELETE CASCADE,
        tenant_id uuid NOT NULL,
        pages text[],
        scanned_pages integer[],
        transcript jsonb,
        body text GENERATED ALWAYS AS (folded_lines(pages || strings(transcript, '$[*].text'))) STORED
      );
      CREATE INDEX asset_text_body ON asset_text USING gin (tenant_id, body @extschema:pg_trgm@.gin_trgm_ops);
      ALTER TABLE asset_vector ADD indexed_at timestamptz;`,
  ),
  migration(
    'Stages',
    '2026-12-26T00:03Z',
    `
      CREATE TABLE asset_stage (
        asset_id uuid NOT NULL REFERENCES asset ON DELETE CASCADE,
        run integer NOT NULL,
        charged integer NOT NULL DEFAULT 0,
        version smallint,
        background boolean NOT NULL DEFAULT false,
        stage text NOT NULL,
        status text NOT NULL,
        reason text,
        queue text,
        payer text,
        model text,
        PRIMARY KEY (asset_id, stage)
      );
      CREATE TABLE legacy_cursor AS
        SELECT '00000000-0000-0000-0000-000000000000'::uuid AS after_id, now() + interval '15 minutes' AS not_before;`,
  ),
  migration(
    'PassageSpace',
    '2026-12-29T00:01Z',
    `
      CREATE TABLE passage_space (LIKE picture_space INCLUDING ALL);
      -- A deployment that has run starts from the model of its latest passages, or else the default that it had.
      INSERT INTO passage_space (active) SELECT coalesce((
        SELECT model FROM asset_vector WHERE model NOT IN (active, coalesce(building, ''), coalesce(retired, '')) ORDER BY id DESC LIMIT 1
      ), 'Xenova/all-MiniLM-L6-v2') FROM picture_space;`,
  ),
  migration(
    'Finding',
    '2026-12-29T00:02Z',
    `
      ALTER TABLE asset ADD color_shares real[];
      ${deferredIndex('asset_place', 'asset (tenant_id, location_string) WHERE location_string IS NOT NULL')}

      -- The faces of one person share a person_id. A face's vector is in asset_vector too, at that moment.
      ALTER TABLE face ADD person_id uuid, ADD moment integer, ADD detached boolean NOT NULL DEFAULT false;
      UPDATE face SET person_id = named.id
      FROM (SELECT tenant_id, name, gen_random_uuid() AS id FROM face WHERE name IS NOT NULL GROUP BY 1, 2) named
      WHERE face.tenant_id = named.tenant_id AND face.name = named.name;
      ${deferredIndex('face_person', 'face (tenant_id, person_id, id)')}
      ${deferredIndex('face_name', 'face (tenant_id, name) WHERE name IS NOT NULL')}
      ${deferredIndex('face_ungrouped', 'face (model, asset_id) WHERE moment IS NULL AND vector IS NOT NULL')}

      ALTER TABLE asset_vector ADD compared boolean NOT NULL DEFAULT false;
      ${deferredIndex('asset_vector_uncompared', 'asset_vector (model, tenant_id, id) WHERE moment = 0 AND NOT compared')}
      CREATE TABLE near_duplicate (
        tenant_id uuid NOT NULL,
        asset_id uuid REFERENCES asset ON DELETE CASCADE,
        other_id uuid REFERENCES asset ON DELETE CASCADE,
        PRIMARY KEY (asset_id, other_id),
        CHECK (asset_id < other_id)
      );
      CREATE INDEX near_duplicate_other ON near_duplicate (other_id);
      CREATE INDEX near_duplicate_tenant ON near_duplicate (tenant_id);`,
  ),
  migration(
    'EndUsers',
    '2026-12-29T00:05Z',
    `
      ALTER TABLE asset ADD corrections jsonb;
      -- The end user within whose faces alone it is grouped and named, or nobody.
      ALTER TABLE face ADD private_to text NOT NULL DEFAULT '';
      ${deferredIndex('face_private', "face (tenant_id, private_to) WHERE private_to <> ''")}
      -- Other end users whose upload was answered with this asset, and what they said of the file.
      CREATE TABLE asset_uploader (
        asset_id uuid REFERENCES asset ON DELETE CASCADE,
        tenant_id uuid NOT NULL,
        user_id text,
        key_id uuid,
        original_name text NOT NULL,
        tags text[] NOT NULL,
        metadata jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        PRIMARY KEY (asset_id, user_id)
      );`,
  ),
  migration(
    'Captions',
    '2026-12-29T00:09Z',
    `
      ALTER TABLE asset ADD captions text;
      ${deferredIndex('asset_captions', 'asset USING gin (tenant_id, fold(captions) @extschema:pg_trgm@.gin_trgm_ops)')}
      ALTER TABLE asset_text ADD sidecar text;`,
  ),
  migration(
    'VowelMarks',
    '2026-12-29T00:10Z',
    refolding(`regexp_replace(translate(${unaccented}, '${alefs}', repeat('\u0627', 4)), '[${vowelMarks}]', '', 'g')`),
  ),
  ...totalsMigrations,
  // Version 0.1 kept long text in the asset's own row, and took any page with next to no text for a scan.
  migration(
    'TextInOneTable',
    '2026-12-31T00:02Z',
    `
      -- To change a generated column, PostgreSQL would write the table and all its indexes again. A trigger spares that.
      ALTER TABLE asset ALTER body DROP EXPRESSION;
      CREATE FUNCTION fold_summary() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          NEW.body := folded_lines(ARRAY[NEW.ai ->> 'summaryLong']);
          RETURN NEW;
        END $$;
      CREATE TRIGGER summary_folded BEFORE INSERT OR UPDATE OF ai ON asset FOR EACH ROW EXECUTE FUNCTION fold_summary();

      WITH moved AS (
        INSERT INTO asset_text (asset_id, tenant_id, pages, transcript)
        SELECT id, tenant_id, pages, transcript FROM asset WHERE pages IS NOT NULL OR transcript IS NOT NULL
        ON CONFLICT (asset_id) DO UPDATE
        SET pages = coalesce(excluded.pages, asset_text.pages), transcript = coalesce(excluded.transcript, asset_text.transcript)
        RETURNING asset_id, body)
      UPDATE asset SET ai = ai, pages = NULL, transcript = NULL FROM moved WHERE id = asset_id AND moved.body <> '';
      ALTER TABLE asset DROP pages, DROP transcript;

      UPDATE asset_text SET scanned_pages = ARRAY(SELECT page FROM generate_subscripts(pages, 1) page WHERE length(pages[page]) < 20)
      WHERE scanned_pages IS NULL AND 20 > ANY (SELECT length(unnest(pages)))
        AND (SELECT page_count IS NOT NULL AND picture IS NULL FROM asset WHERE id = asset_id);`,
  ),
  // Version 0.1 kept no shares of colours, which get usual ones, and did not note whether a picture is interlaced.
  // Each that may be is taken to be, since a render of it then gets all the memory that it may need.
  migration(
    'PictureFindings',
    '2026-12-31T00:06Z',
    `
      UPDATE asset SET
        color_shares = coalesce(color_shares, ARRAY(SELECT 0.45 / place FROM generate_subscripts(colors, 1) place)::real[]),
        picture = CASE WHEN ${mayBeInterlaced} THEN picture || '{"interlaced": true}' ELSE picture END
      WHERE (color_shares IS NULL AND colors <> '{}') OR ${mayBeInterlaced}`,
  ),
  migration(
    'HowFilesAreRead',
    '2027-01-02T00:03Z',
    'ALTER TABLE asset ADD declared_charset text, ADD drawing_version integer',
  ),
  migration(
    'PathsAndVersions',
    '2027-01-04T01:01Z',
    `
      ALTER TABLE asset ADD path text COLLATE "C", ADD focal_point jsonb, ADD version integer NOT NULL DEFAULT 1, ADD source_id uuid;
      -- No row has a path or a source yet, so these take one reading of the table.
      CREATE UNIQUE INDEX asset_path ON asset (tenant_id, path) WHERE path IS NOT NULL AND trashed_at IS NULL;
      CREATE INDEX asset_source ON asset (tenant_id, source_id, id) WHERE source_id IS NOT NULL;
      -- Its original is not in our store.
      ALTER TABLE stored_file ADD is_linked boolean NOT NULL DEFAULT false;

      CREATE TABLE asset_version (
        -- With no cascade, so that no deletion of an asset can commit without releasing these files.
        asset_id uuid NOT NULL REFERENCES asset DEFERRABLE INITIALLY DEFERRED,
        version integer NOT NULL,
        tenant_id uuid NOT NULL,
        file_id uuid NOT NULL REFERENCES stored_file,
        file_hash text NOT NULL,
        size bigint NOT NULL,
        mime_type text NOT NULL,
        original_name text NOT NULL,
        replaced_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (asset_id, version)
      );
      CREATE INDEX asset_version_file ON asset_version (file_id);
      CREATE INDEX asset_version_tenant ON asset_version (tenant_id);`,
  ),
];
