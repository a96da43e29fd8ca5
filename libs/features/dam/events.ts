import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Assets, checkJson, metadataSchema } from '#assets';
import { Database, plainText, Settings, sql, type Sql } from '#platform';
import type { Caller } from '#tenants';

export const eventInputSchema = z.object({
  assetId: z.string(),
  eventType: plainText.min(1).max(200).describe('Free text, such as `COMMENT_ADDED`.'),
  eventData: metadataSchema.default({}),
});
export const eventSchema = eventInputSchema
  .extend({ id: z.uuid(), orgId: z.string(), userId: z.string(), createdAt: z.iso.datetime() })
  .meta({ id: 'AssetEvent' });

export type EventInput = z.output<typeof eventInputSchema>;
export type AssetEvent = z.output<typeof eventSchema>;

const columns = ({ orgId }: Caller): Sql =>
  sql`id, asset_id, ${orgId}::text AS org_id, user_id, event_type, event_data, created_at`;

/** Comments and whatever else a tenant records on an asset. */
@Injectable()
export class AssetEvents {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
  ) {}

  add(caller: Caller, { assetId, eventType, eventData }: EventInput): Promise<AssetEvent> {
    checkJson('eventData', eventData, this.settings);
    return this.database.transaction(async (tx) => {
      await this.assets.hold(tx, caller.tenant, [assetId]);
      return tx.one(sql`
        INSERT INTO asset_event (tenant_id, asset_id, user_id, event_type, event_data)
        VALUES (${caller.tenant}, ${assetId}, ${caller.userId}, ${eventType}, ${eventData}) RETURNING ${columns(caller)}`);
    });
  }

  async of(caller: Caller, assetId: string): Promise<AssetEvent[]> {
    await this.assets.get(caller.tenant, assetId);
    return this.database.rows(
      sql`SELECT ${columns(caller)} FROM asset_event WHERE tenant_id = ${caller.tenant} AND asset_id = ${assetId} ORDER BY created_at`,
    );
  }
}
