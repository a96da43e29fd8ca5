import { Injectable } from '@nestjs/common';
import { sql, type TenantId, type Transaction } from '#platform';

export const channel = 'events';

export interface PayloadOptions {
  include_embeddings: boolean;
  include_text: boolean;
}

export const assetChanges = ['updated', 'trashed', 'restored', 'deleted', 'approved', 'rejected'] as const;
export type AssetChange = (typeof assetChanges)[number];

const eventTypes = [
  ...(['processed', ...assetChanges] as const).map((what) => `asset.${what}` as const),
  ...(['started', 'completed', 'failed'] as const).map((what) => `face.propagation.${what}` as const),
];

/** What a webhook may list to get an event. */
const namesFor = (type: string): string[] => [type, '*', `${type.slice(0, type.lastIndexOf('.') + 1)}*`];
export const isEventName = (name: string): boolean => eventTypes.flatMap(namesFor).includes(name);

export interface NewEvent {
  type: (typeof eventTypes)[number];
  /** Whose it is. The whole organization hears it too. */
  userId: string;
  /** Of the asset, where that is someone else. */
  ownerId?: string;
  /** As one subscriber wants it. */
  data: (options: PayloadOptions) => object | Promise<object>;
}

@Injectable()
export class Events {
  /** Writes an event and its deliveries in the transaction of what it tells, so it is told if and only if that commits. */
  async emit(tx: Transaction, tenant: TenantId, { type, userId, ownerId = userId, data }: NewEvent): Promise<void> {
    const timestamp = new Date().toISOString();
    const envelope = async (options: PayloadOptions): Promise<string> =>
      JSON.stringify({ event: type, timestamp, data: await data(options) });
    const hooks = await tx.rows<{ id: number; config: PayloadOptions }>(sql`
      SELECT id, config FROM webhook WHERE tenant_id = ${tenant} AND user_id IN (${userId}, 'system')
        AND events && ${namesFor(type)}::text[] FOR KEY SHARE`);
    for (const { id, config } of hooks)
      await tx.rows(
        sql`INSERT INTO webhook_delivery (webhook_id, event, body, user_ids) VALUES (${id}, ${type}, ${await envelope(config)}, ${[userId, ownerId]})`,
      );
    const body = await envelope({ include_embeddings: false, include_text: false });
    // A tenant's events then commit in the order of their ids, so a stream that has seen one has seen all before it.
    await tx.lock(`events/${tenant}`);
    await tx.rows(
      sql`INSERT INTO event (tenant_id, user_id, owner_id, type, body) VALUES (${tenant}, ${userId}, ${ownerId}, ${type}, ${body}) RETURNING pg_notify(${channel}, tenant_id::text)`,
    );
  }

  /** The same for any number of assets at once, each told to its owner. */
  async emitChanges(
    tx: Transaction,
    tenant: TenantId,
    change: AssetChange,
    assets: { id: string; userId: string }[],
  ): Promise<void> {
    const type = `asset.${change}`;
    const timestamp = new Date().toISOString();
    const bodies = assets.map(({ id, userId }) =>
      JSON.stringify({ event: type, timestamp, data: { assetId: id, userId } }),
    );
    const told = sql`unnest(${assets.map(({ userId }) => userId)}::text[], ${bodies}::text[]) AS told (owner, body)`;
    await tx.rows(sql`
      INSERT INTO webhook_delivery (webhook_id, event, body, user_ids) SELECT id, ${type}, body, ARRAY[owner] FROM webhook, ${told}
      WHERE tenant_id = ${tenant} AND user_id IN (owner, 'system') AND events && ${namesFor(type)}::text[] FOR KEY SHARE OF webhook`);
    await tx.lock(`events/${tenant}`);
    await tx.rows(sql`
      WITH written AS (INSERT INTO event (tenant_id, user_id, owner_id, type, body) SELECT ${tenant}, owner, owner, ${type}, body FROM ${told})
      SELECT pg_notify(${channel}, ${tenant})`);
  }
}
