import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { AssetTotals } from '#assets';
import { Database, sql, type TenantId } from '#platform';
import { Tenants } from '#tenants';
import { Ledger } from './ledger.js';
import { formatCost } from './prices.js';
import { usageBetween } from './totals.js';

const time = z.union([z.iso.date(), z.iso.datetime({ offset: true })], 'must be an ISO 8601 date or time').optional();
export const usageQuerySchema = z.object({
  groupBy: z.enum(['userId']).optional(),
  interval: z.enum(['day']).optional().describe('Gives the entries of each day, in UTC.'),
  from: time.describe('Included. Default: the beginning.'),
  to: time.describe('Not included, unless it is a date.'),
});
export const usageSchema = z.object({
  usage: z.array(
    z.object({
      type: z.string(),
      userId: z.string().nullable(),
      day: z.iso.date().optional().describe('With `interval=day`.'),
      totalQuantity: z.number(),
      count: z.int(),
      cost: z.string(),
      microDollars: z.int().describe('The cost before rounding, in millionths of a dollar. Add up these.'),
    }),
  ),
});

const amount = { bytes: z.int(), assetCount: z.int() };
export const statsSchema = z.object({
  storage: z
    .object({ ...amount, byType: z.record(z.string(), z.object(amount)) })
    .describe('With the trash. A shared file counts once.'),
  usage: z.array(z.object({ type: z.string(), quantity: z.number(), count: z.int(), cost: z.string() })),
  period: z.object({ from: z.iso.datetime(), to: z.iso.datetime() }).describe('This month, in UTC.'),
  totalCost: z.string(),
  allowance: z.string().nullable().describe('Free each month. Null is unlimited.'),
  cap: z.string().nullable().describe('The most that a month may cost.'),
  userCap: z.string().nullable().describe('The same for each end user.'),
  prices: z.record(z.string(), z.number()).describe('Dollars a unit.'),
});

interface Line {
  type: string;
  userId: string | null;
  day: string | null;
  quantity: number;
  count: number;
  micro: number;
}

const shown = (limit: number | null): string | null => (limit === null ? null : formatCost(limit));

@Injectable()
export class Reports {
  constructor(
    private readonly database: Database,
    private readonly tenants: Tenants,
    private readonly totals: AssetTotals,
    private readonly ledger: Ledger,
  ) {}

  async usage(
    tenant: TenantId,
    { groupBy, interval, from, to }: z.output<typeof usageQuerySchema>,
  ): Promise<z.output<typeof usageSchema>> {
    const end = to ? new Date(Date.parse(to) + (to.includes('T') ? 0 : 86_400_000)) : new Date('9999-01-01');
    const lines = await this.lines(tenant, new Date(from ?? 0), end, {
      byUser: groupBy !== undefined,
      byDay: interval !== undefined,
    });
    const usage = lines.map(({ type, userId, day, quantity, count, micro }) => {
      const price = { cost: formatCost(micro), microDollars: micro };
      return { type, userId, day: day ?? undefined, totalQuantity: quantity, count, ...price };
    });
    return { usage };
  }

  async stats(tenant: TenantId): Promise<z.output<typeof statsSchema>> {
    const now = new Date();
    const monthStart = (ahead: number): Date => new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + ahead));
    const [lines, { allowance = null, cap = null, userCap = null } = {}, kinds] = await Promise.all([
      this.lines(tenant, monthStart(0), monthStart(1)),
      this.tenants.find(tenant),
      this.totals.storage(tenant),
    ]);
    const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
    return {
      storage: {
        bytes: sum(kinds.map(({ bytes }) => bytes)),
        assetCount: sum(kinds.map(({ assetCount }) => assetCount)),
        byType: Object.fromEntries(kinds.map(({ kind, ...totals }) => [kind, totals])),
      },
      usage: lines.map(({ type, quantity, count, micro }) => ({ type, quantity, count, cost: formatCost(micro) })),
      period: { from: monthStart(0).toISOString(), to: monthStart(1).toISOString() },
      totalCost: formatCost(sum(lines.map(({ micro }) => micro))),
      allowance: shown(allowance),
      cap: shown(cap),
      userCap: shown(userCap),
      prices: this.ledger.prices,
    };
  }

  private lines(tenant: TenantId, from: Date, to: Date, { byUser = false, byDay = false } = {}): Promise<Line[]> {
    const day = byDay ? sql`to_char(day, 'YYYY-MM-DD')` : sql`NULL::text`;
    return this.database.rows(sql`
      SELECT type, ${byUser ? sql`user_id` : sql`NULL::text`} AS user_id, ${day} AS day, sum(quantity) AS quantity, sum(count)::bigint AS count, sum(micro_dollars)::bigint AS micro
      FROM ${usageBetween(tenant, from, to, byUser)} GROUP BY 1, 2, 3 HAVING sum(count) > 0 ORDER BY 1, 2, 3`);
  }
}
