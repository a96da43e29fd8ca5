import { migration } from '../database/migration.js';

export const objectLinksMigrations = [
  migration(
    'LinkSecret',
    '2026-12-26T00:00Z',
    `CREATE TABLE link_secret AS SELECT gen_random_uuid()::text || gen_random_uuid()::text AS secret`,
  ),
];
