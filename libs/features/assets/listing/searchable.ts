import { sql } from '#platform';
import { blockedStatuses } from '../access.js';
import { unexpired } from '../assets.repository.js';

/** The assets that search, people and duplicates may show. */
export const searchable = sql`asset.trashed_at IS NULL AND asset.status <> ALL (${[...blockedStatuses, 'pending_upload']}) AND ${unexpired}`;
