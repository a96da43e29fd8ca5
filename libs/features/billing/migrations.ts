import { deferred, deferredIndex, migration, recounting } from '#platform';

/** The rows that these entries add to `usage_day`. The user `''` is the whole tenant. */
const byDay = (entries: string, sign = ''): string => `
  SELECT tenant_id, coalesce(user_id, '') AS user_id, (created_at AT TIME ZONE 'UTC')::date AS day, type,
    ${sign}sum(quantity) AS quantity, ${sign}count(*) AS count, ${sign}sum(micro_dollars) AS micro_dollars
  FROM ${entries} GROUP BY tenant_id, 3, type, ROLLUP (${entries}.user_id)`;

const heldBy = (hold: string, sign = ''): string =>
  `SELECT 'held', ${hold}.tenant_id, unnest(ARRAY['', ${hold}.user_id]), ${sign}${hold}.micro_dollars`;

/** As `recounting` does, for the table of days. */
const recountUsage = `
  INSERT INTO usage_day SELECT tenant_id, user_id, day, type, sum(quantity), sum(count), sum(micro_dollars) FROM (
    ${byDay('usage_entry')} UNION ALL SELECT tenant_id, user_id, day, type, -quantity, -count, -micro_dollars FROM usage_day) parts
  GROUP BY 1, 2, 3, 4`;
const recountHolds = recounting('held', `${heldBy('usage_hold')} FROM usage_hold`);

/** As `byDay`, with the part of each amount that visitors have caused. */
const countingDays = (entries: string, sign = ''): string => `
  INSERT INTO usage_day (tenant_id, user_id, day, type, quantity, count, micro_dollars, anonymous_micro_dollars)
  SELECT tenant_id, coalesce(user_id, ''), (created_at AT TIME ZONE 'UTC')::date, type,
    ${sign}sum(quantity), ${sign}count(*), ${sign}sum(micro_dollars), ${sign}sum(micro_dollars * anonymous::int)
  FROM ${entries} GROUP BY tenant_id, 3, type, ROLLUP (${entries}.user_id)`;

const countingHold = (hold: string, sign = ''): string => `
  INSERT INTO running_total SELECT 'held', ${hold}.tenant_id, counted, ${sign}${hold}.micro_dollars
  FROM unnest(ARRAY['', ${hold}.user_id]) AS counted WHERE counted = '' OR NOT ${hold}.anonymous`;

export const billingMigrations = [
  migration(
    'Billing',
    '2026-12-25T00:02Z',
    `
      CREATE TABLE usage_entry (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        tenant_id uuid NOT NULL REFERENCES tenant,
        user_id text NOT NULL,
        type text NOT NULL,
        quantity double precision NOT NULL,
        micro_dollars bigint NOT NULL,
        once text,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE UNIQUE INDEX usage_entry_once ON usage_entry (tenant_id, type, once) WHERE once IS NOT NULL;
      CREATE INDEX usage_entry_period ON usage_entry (tenant_id, created_at);`,
  ),
  migration(
    'Limits',
    '2026-12-25T00:07Z',
    `
      CREATE TABLE usage_total (
        tenant_id uuid NOT NULL REFERENCES tenant,
        user_id text NOT NULL,
        month timestamptz NOT NULL,
        micro_dollars bigint NOT NULL,
        PRIMARY KEY (tenant_id, user_id, month)
      );
      CREATE TABLE usage_hold (
        subject text NOT NULL,
        asset_id uuid REFERENCES asset ON DELETE CASCADE,
        type text NOT NULL,
        tenant_id uuid NOT NULL,
        user_id text NOT NULL,
        micro_dollars bigint NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (subject, type)
      );
      CREATE INDEX usage_hold_asset ON usage_hold (asset_id);
      CREATE INDEX usage_hold_tenant ON usage_hold (tenant_id, user_id);`,
  ),
  migration(
    'UsageTotals',
    '2026-12-29T00:12Z',
    `
      CREATE TABLE usage_day (
        tenant_id uuid NOT NULL,
        user_id text NOT NULL,
        day date NOT NULL,
        type text NOT NULL,
        quantity double precision NOT NULL,
        count bigint NOT NULL,
        micro_dollars bigint NOT NULL,
        merged boolean NOT NULL DEFAULT false
      );
      CREATE INDEX usage_day_user ON usage_day (tenant_id, user_id, day, type);
      CREATE INDEX usage_day_unmerged ON usage_day (tenant_id) WHERE NOT merged;
      CREATE FUNCTION count_usage() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF TG_OP <> 'DELETE' THEN INSERT INTO usage_day ${byDay('added')}; END IF;
          IF TG_OP <> 'INSERT' THEN INSERT INTO usage_day ${byDay('removed', '-')}; END IF;
          RETURN NULL;
        END $$;
      CREATE TRIGGER added AFTER INSERT ON usage_entry REFERENCING NEW TABLE added EXECUTE FUNCTION count_usage();
      CREATE TRIGGER changed AFTER UPDATE ON usage_entry REFERENCING NEW TABLE added OLD TABLE removed EXECUTE FUNCTION count_usage();
      CREATE TRIGGER removed AFTER DELETE ON usage_entry REFERENCING OLD TABLE removed EXECUTE FUNCTION count_usage();

      CREATE FUNCTION count_hold() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF TG_OP <> 'DELETE' THEN INSERT INTO running_total ${heldBy('NEW')}; END IF;
          IF TG_OP <> 'INSERT' THEN INSERT INTO running_total ${heldBy('OLD', '-')}; END IF;
          RETURN NULL;
        END $$;
      CREATE TRIGGER counted AFTER INSERT OR UPDATE OR DELETE ON usage_hold FOR EACH ROW EXECUTE FUNCTION count_hold();

      ${deferred('held totals', recountHolds)}
      ${deferred('usage totals', recountUsage)}
      ${deferredIndex('usage_hold_age', 'usage_hold (created_at)')}`,
  ),
  migration(
    'AnonymousUsage',
    '2026-12-31T00:11Z',
    `
      ALTER TABLE usage_entry ADD anonymous boolean NOT NULL DEFAULT false;
      ALTER TABLE usage_hold ADD anonymous boolean NOT NULL DEFAULT false;
      ALTER TABLE usage_day ADD anonymous_micro_dollars bigint NOT NULL DEFAULT 0;
      CREATE OR REPLACE FUNCTION count_usage() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF TG_OP <> 'DELETE' THEN ${countingDays('added')}; END IF;
          IF TG_OP <> 'INSERT' THEN ${countingDays('removed', '-')}; END IF;
          RETURN NULL;
        END $$;
      CREATE OR REPLACE FUNCTION count_hold() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF TG_OP <> 'DELETE' THEN ${countingHold('NEW')}; END IF;
          IF TG_OP <> 'INSERT' THEN ${countingHold('OLD', '-')}; END IF;
          RETURN NULL;
        END $$;`,
  ),
];
