import { deferred, migration } from '#platform';

export const facesMigrations = [
  // Version 0.1 kept no groups of faces, and no face was private.
  migration(
    'FaceGroups',
    '2026-12-31T00:07Z',
    `
      INSERT INTO job (tenant_id, queue, name, payload, units, priority)
      SELECT tenant_id, 'index', 'face.group', jsonb_build_object('assetId', asset_id), 1, 2 FROM face
      WHERE moment IS NULL AND vector IS NOT NULL
        AND NOT EXISTS (SELECT FROM asset_stage WHERE asset_id = face.asset_id AND stage = 'people' AND status = 'pending')
        AND NOT EXISTS (SELECT FROM job WHERE name = 'face.group' AND payload ->> 'assetId' = face.asset_id::text)
      GROUP BY tenant_id, asset_id;
      DELETE FROM deferred_statement WHERE name = 'face_ungrouped';
      DROP INDEX IF EXISTS face_ungrouped;

      UPDATE job SET payload = payload || jsonb_build_object('privateTo', coalesce(
        (SELECT min(private_to) FROM face WHERE tenant_id = job.tenant_id AND face_id = (payload ->> 'faceId')::uuid), ''))
      WHERE name = 'face.propagate' AND NOT payload ? 'privateTo';`,
  ),
  // Faces were not looked for in videos, and version 0 has `admin reprocess` do so.
  migration(
    'FacesInVideos',
    '2027-01-04T00:10Z',
    `
      ALTER TABLE face ADD appearance jsonb;
      ${deferred(
        'videos without faces',
        `UPDATE asset_stage SET version = 0 FROM asset
        WHERE asset.id = asset_id AND stage = 'faces' AND reason = 'the file is not a picture' AND jsonb_typeof(media -> 'video') = 'object'`,
      )}`,
  ),
];
