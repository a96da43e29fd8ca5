import { deferred, deferredIndex, migration, recounting } from '#platform';

const recountAssets = recounting('asset.%', 'SELECT name, tenant_id, key, amount FROM asset, asset_totals(asset)');
const recountVectors = recounting('vectors', "SELECT 'vectors', tenant_id, model, 1 FROM asset_vector WHERE indexed");

const counted = [
  'status',
  'trashed_at',
  'size',
  'mime_type',
  'tags',
  'people',
  'labels',
  'location_string',
  'camera_make',
  'camera_model',
  'capture_date',
  'created_at',
];

function recountWhenChanged(columns: string[]): string {
  const of = (row: string): string => columns.map((column) => `${row}.${column}`).join();
  return `CREATE OR REPLACE TRIGGER recounted AFTER UPDATE ON asset FOR EACH ROW
    WHEN ((${of('OLD')}) IS DISTINCT FROM (${of('NEW')})) EXECUTE FUNCTION count_asset();`;
}

const monthInUtc = 'month_of(coalesce(one.capture_date, one.created_at))';

const assetTotals = (
  month: string,
): string => `asset_totals(one asset) RETURNS TABLE (name text, key text, amount bigint) LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
        VALUES
          ('asset.status', CASE WHEN one.trashed_at IS NULL THEN one.status ELSE 'trashed' END, 1::bigint),
          ('asset.kind', split_part(one.mime_type, '/', 1), 1),
          ('asset.bytes', split_part(one.mime_type, '/', 1), one.size)
        UNION ALL
        SELECT name, key, 1 FROM (
          VALUES ('asset.mimeType', one.mime_type), ('asset.places', one.location_string), ('asset.cameraMake', one.camera_make), ('asset.cameraModel', one.camera_model),
            ('asset.months', ${month})
          UNION ALL SELECT 'asset.faces', unnest(one.people)
          UNION ALL SELECT 'asset.labels', unnest(one.labels)
          UNION ALL SELECT 'asset.tags', unnest(one.tags)) AS facet (name, key)
        WHERE key IS NOT NULL AND one.trashed_at IS NULL AND one.status NOT IN ('infected', 'pending_moderation', 'rejected', 'pending_upload') $$;`;

export const totalsMigrations = [
  migration(
    'AssetTotals',
    '2026-12-29T00:13Z',
    `
      CREATE FUNCTION month_of(timestamptz) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN to_char($1 AT TIME ZONE 'UTC', 'YYYY-MM');
      -- What one asset adds to its tenant's totals. Those named after a facet count what search may show.
      CREATE FUNCTION ${assetTotals(monthInUtc)}

      CREATE FUNCTION count_asset() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          INSERT INTO running_total (name, tenant_id, key, amount)
          SELECT name, coalesce(NEW.tenant_id, OLD.tenant_id), key, sum(amount) FROM (
            SELECT * FROM asset_totals(NEW) WHERE TG_OP <> 'DELETE'
            UNION ALL SELECT name, key, -amount FROM asset_totals(OLD) WHERE TG_OP <> 'INSERT') parts
          GROUP BY name, key HAVING sum(amount) <> 0;
          RETURN NULL;
        END $$;
      CREATE TRIGGER counted AFTER INSERT OR DELETE ON asset FOR EACH ROW EXECUTE FUNCTION count_asset();
      ${recountWhenChanged(counted)}

      CREATE FUNCTION count_vector() RETURNS trigger LANGUAGE plpgsql AS $$
        DECLARE change int := coalesce(NEW.indexed::int, 0) - coalesce(OLD.indexed::int, 0);
        BEGIN
          IF change <> 0 THEN
            INSERT INTO running_total VALUES ('vectors', coalesce(NEW.tenant_id, OLD.tenant_id), coalesce(NEW.model, OLD.model), change);
          END IF;
          RETURN NULL;
        END $$;
      CREATE TRIGGER counted AFTER INSERT OR DELETE OR UPDATE OF indexed ON asset_vector FOR EACH ROW EXECUTE FUNCTION count_vector();

      ${deferred('asset totals', recountAssets)}
      ${deferred('vector totals', recountVectors)}
      ${deferredIndex('asset_sharing', 'asset (tenant_id, file_id) WHERE duplicate')}
      ${deferredIndex('asset_awaited', "asset (updated_at) WHERE status = 'pending_upload'")}
      ${deferredIndex('asset_title', "asset (tenant_id, left(fold(coalesce(nullif(btrim(title), ''), original_name)), 200), id) WHERE trashed_at IS NULL")}`,
  ),
  // No asset has a local time yet, so the totals stay right. `admin reprocess` gives them one.
  migration(
    'LocalCaptureTime',
    '2027-01-02T00:02Z',
    `
      ALTER TABLE asset ADD capture_local_time text COLLATE "C", ADD capture_offset text;
      CREATE OR REPLACE FUNCTION ${assetTotals(`coalesce(left(one.capture_local_time, 7) COLLATE "default", ${monthInUtc})`)}
      ${recountWhenChanged([...counted, 'capture_local_time'])}`,
  ),
];
