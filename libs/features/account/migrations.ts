import { migration } from '#platform';

export const accountMigrations = [
  migration(
    'Account',
    '2026-12-25T00:09Z',
    `
      CREATE TABLE ticket (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        tenant_id uuid NOT NULL REFERENCES tenant,
        user_id text NOT NULL,
        subject text NOT NULL,
        headline text NOT NULL,
        message text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );`,
  ),
];
