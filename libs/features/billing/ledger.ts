import { Injectable } from '@nestjs/common';
import { assetExists } from '#assets';
import {
  PaymentRequired,
  Settings,
  sql,
  type Database,
  type Session,
  type TenantId,
  type Transaction,
} from '#platform';
import { tenantDirectory, type Plan } from '#tenants';
import { isLimited, refusalOf } from './limits.js';
import { microDollars, priceList, type PriceList, type PriceName, type UsageType } from './prices.js';
import { heldFor, thisMonth, usageOfMonth } from './totals.js';

export interface Payer {
  tenant: TenantId;
  userId: string;
  /** A visitor has caused it. It is on the user's line in the usage, but counts only toward the tenant's limits. */
  anonymous?: boolean;
}

export const payerKey = ({ tenant, userId, anonymous = false }: Payer): string => `${tenant}/${anonymous}/${userId}`;

export interface Usage {
  type: UsageType;
  quantity: number;
  /** Names what is paid for. A second charge of the type with the same name is dropped. */
  once?: string;
  /** Where it is not the type's own. */
  price?: PriceName;
}

export const storageOf = (bytes: number): Usage => ({ type: 'storage_upload', quantity: bytes / 1024 ** 3 });

/** A `once` for what is charged again if it has to be made again in a later month. */
export const onceAMonth = (name: string): string => `${name}/${new Date().toISOString().slice(0, 7)}`;

export type Charge = Payer & Usage;

const planOf = (session: Session, tenant: TenantId): Promise<Plan> =>
  session.one(sql`SELECT allowance, billing_method, cap, user_cap FROM ${tenantDirectory} WHERE id = ${tenant}`);

/** What has been charged to each payer object. A request has one of its own, so this is the request's `cost`. */
export const spent = new WeakMap<Payer, number>();

/**
 * What tenants owe. Work that ends later holds its price against the limits when it is accepted, and is charged when it
 * is done. A tenant with no limit takes no lock and has no holds or running totals.
 */
@Injectable()
export class Ledger {
  readonly prices: PriceList;

  constructor(settings: Settings) {
    this.prices = priceList(settings.prices);
  }

  /** Call it in the transaction that saves the work, so that both happen or neither does. Past a limit it throws. */
  async charge(tx: Transaction, payer: Payer, usage: Usage): Promise<void> {
    await this.assertRoom(tx, payer, usage);
    await this.settle(tx, payer, usage);
  }

  /** For a request's work that saves nothing. It is not begun past a limit, and not charged if it fails. */
  async chargeFor<Result>(
    database: Database,
    payer: Payer,
    usage: Usage,
    work: () => Promise<Result>,
  ): Promise<Result> {
    if (!isLimited(await planOf(database, payer.tenant))) {
      const result = await work();
      await this.enter(database, [{ ...payer, ...usage }]);
      this.report(payer, usage);
      return result;
    }
    await database.transaction((tx) => this.assertRoom(tx, payer, usage));
    const result = await work();
    await database.transaction((tx) => this.charge(tx, payer, usage));
    return result;
  }

  /** Charges for work whose price was held, whatever the limits are now. Gives the amount, which is 0 for a repeat. */
  async settle(tx: Transaction, payer: Payer, usage: Usage): Promise<number> {
    const amount = await this.enter(tx, [{ ...payer, ...usage }]);
    tx.afterCommit(() => spent.set(payer, (spent.get(payer) ?? 0) + amount));
    return amount;
  }

  /** Makes what was charged for a request without `settle`, as by a worker, part of that request's `cost`. */
  report(payer: Payer, { type, price = type, quantity }: Usage): void {
    spent.set(payer, (spent.get(payer) ?? 0) + microDollars(this.prices, price, quantity));
  }

  /** Past a limit it throws. A subject, which is an asset's id or a name, has one hold of each type. The hold is deleted with its asset, by the foreign key. */
  async hold(
    tx: Transaction,
    payer: Payer,
    subject: string | { name: string; assetId?: string },
    usage: Usage,
  ): Promise<void> {
    const { name, assetId = null } = typeof subject === 'string' ? { name: subject, assetId: subject } : subject;
    await this.release(tx, name, usage.type);
    const amount = await this.assertRoom(tx, payer, usage);
    if (amount === 0) return;
    await tx.rows(sql`
      INSERT INTO usage_hold (subject, asset_id, type, tenant_id, user_id, micro_dollars, anonymous)
      SELECT ${name}, ${assetId}, ${usage.type}, ${payer.tenant}, ${payer.userId}, ${amount}, ${payer.anonymous ?? false}
      WHERE ${assetId === null} OR ${assetExists(assetId)} ON CONFLICT DO NOTHING`);
  }

  /** With no `type`, all of the subject's holds. */
  async release(session: Session, subject: string, type?: UsageType): Promise<void> {
    await session.rows(
      sql`DELETE FROM usage_hold WHERE subject = ${subject} AND type = coalesce(${type ?? null}, type)`,
    );
  }

  /** Gives the amount that counts against a limit. Others who ask for the same tenant wait until the transaction ends. */
  async assertRoom(tx: Transaction, { tenant, userId, anonymous }: Payer, usage: Usage): Promise<number> {
    const [verdict = 0] = await this.judge(tx, tenant, [{ tenant, userId, anonymous, ...usage }]);
    if (verdict instanceof PaymentRequired) throw verdict;
    return verdict;
  }

  /** The same for several charges of a tenant, each after those before it. One that is past a limit gets its refusal. */
  async judge(tx: Transaction, tenant: TenantId, charges: Charge[]): Promise<(number | PaymentRequired)[]> {
    const plan = await planOf(tx, tenant);
    if (!isLimited(plan)) return charges.map(() => 0);
    await tx.lock(`spending/${tenant}`);
    const users =
      plan.userCap === null
        ? []
        : charges.flatMap(({ userId, anonymous }) => (userId === 'system' || anonymous ? [] : userId));
    const { committed, paid } = await this.standing(tx, tenant, [...new Set(['', ...users])], charges);
    return charges.map(({ userId, anonymous, type, price = type, quantity, once }) => {
      if (once && paid.has(`${type}/${once}`)) return 0;
      const amount = microDollars(this.prices, price, quantity);
      const all = committed.get('') ?? 0;
      const own = anonymous ? undefined : committed.get(userId);
      // A file of a few bytes rounds to nothing, and must still not pass a limit that has been reached.
      const least = amount || Number(this.prices[price] > 0);
      const refusal = refusalOf(plan, { tenant: all + least, user: own === undefined ? undefined : own + amount });
      if (refusal) return refusal;
      committed.set('', all + amount);
      if (own !== undefined) committed.set(userId, own + amount);
      if (once) paid.add(`${type}/${once}`);
      return amount;
    });
  }

  /** Writes charges in one statement, and gives the sum of those that were new. */
  async enter(session: Session, charges: Charge[]): Promise<number> {
    const entries = charges.map(({ tenant, userId, anonymous = false, type, price = type, quantity, once }) => {
      const amount = microDollars(this.prices, price, quantity);
      return { tenant, payer: userId, type, quantity, once, anonymous, amount };
    });
    return session.value(sql`
      WITH written AS (
        INSERT INTO usage_entry (tenant_id, user_id, type, quantity, micro_dollars, once, anonymous)
        SELECT * FROM json_to_recordset(${JSON.stringify(entries)}) AS entry (tenant uuid, payer text, type text, quantity float8, amount bigint, once text, anonymous boolean)
        ON CONFLICT DO NOTHING RETURNING tenant_id, user_id, micro_dollars, anonymous),
      totalled AS (
        UPDATE usage_total total SET micro_dollars = total.micro_dollars + added.amount
        FROM (
          SELECT tenant_id, counted AS user_id, sum(micro_dollars) AS amount FROM written, unnest(ARRAY['', user_id]) AS counted
          WHERE counted = '' OR NOT anonymous GROUP BY 1, 2) AS added
        WHERE (total.tenant_id, total.user_id, total.month) = (added.tenant_id, added.user_id, ${thisMonth}))
      SELECT coalesce(sum(micro_dollars), 0)::bigint AS amount FROM written`);
  }

  /**
   * What these users have been charged this month and have held, where `''` is the whole tenant, and which of the charges
   * are repeats. A running total is begun at its first use.
   */
  private async standing(
    tx: Transaction,
    tenant: TenantId,
    users: string[],
    charges: Charge[],
  ): Promise<{ committed: Map<string, number>; paid: Set<string> }> {
    const total = sql`FROM usage_total WHERE tenant_id = ${tenant} AND month = ${thisMonth}`;
    const { committed, paid } = await tx.one<{ committed: [string, number][]; paid: string[] }>(sql`
      SELECT
        ARRAY(SELECT json_build_array(user_id, micro_dollars + ${heldFor(tenant, sql`usage_total.user_id`)}) ${total} AND user_id = ANY (${users})) AS committed,
        ARRAY(SELECT type || '/' || once FROM unnest(${charges.map(({ type }) => type)}::text[], ${charges.map(({ once }) => once)}::text[]) AS charge (type, once)
          JOIN usage_entry USING (type, once) WHERE tenant_id = ${tenant}) AS paid`);
    if (committed.length === users.length) return { committed: new Map(committed), paid: new Set(paid) };
    await tx.rows(sql`
      INSERT INTO usage_total
      SELECT ${tenant}, payer, ${thisMonth}, (
        SELECT coalesce(sum(micro_dollars), 0) FROM ${usageOfMonth(tenant, sql`payer`)})
      FROM unnest(${users}::text[]) AS payer WHERE NOT EXISTS (SELECT ${total} AND user_id = payer)`);
    return this.standing(tx, tenant, users, charges);
  }
}
