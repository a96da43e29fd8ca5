import { assetIdsOf } from '#assets';
import { deleteOfTenant, deleteOfUser, ofUser, partOf, sql, type Tables } from '#platform';

export const damTables: Tables = {
  asset_event: {
    user: deleteOfUser,
    tenant: { follows: 'asset' },
    export: {
      file: 'events.json',
      rows: (user) =>
        sql`SELECT id, asset_id, event_type, event_data, created_at FROM asset_event WHERE ${ofUser(user)} ORDER BY created_at, id`,
    },
  },
  asset_relationship: {
    user: { follows: 'asset' },
    tenant: { follows: 'asset' },
    export: {
      file: 'relationships.json',
      rows: (user) => sql`
        SELECT id, source_asset_id, target_asset_id, relationship_type, created_at FROM asset_relationship
        WHERE source_asset_id IN ${assetIdsOf(user)} AND target_asset_id IN ${assetIdsOf(user)} ORDER BY created_at, id`,
    },
  },
  asset_group: {
    user: deleteOfUser,
    tenant: deleteOfTenant,
    export: {
      file: 'groups.json',
      rows: (user) => sql`
        SELECT id, name, metadata, created_at, ARRAY(
          SELECT asset_id FROM group_member WHERE group_id = asset_group.id AND asset_id IN ${assetIdsOf(user)} ORDER BY position) AS asset_ids
        FROM asset_group WHERE ${ofUser(user)} ORDER BY created_at, id`,
    },
  },
  group_member: partOf('asset', 'members are listed in `groups.json`'),
};
