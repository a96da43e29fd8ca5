import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { assetExists, Assets } from '#assets';
import { BadInput, Database, NotFound, plainText, sql, type Acknowledgement, type Sql, type TenantId } from '#platform';
import { ownedBy, type Caller } from '#tenants';

export const relationshipInputSchema = z.object({
  sourceAssetId: z.string().toLowerCase(),
  targetAssetId: z.string().toLowerCase(),
  relationshipType: plainText.min(1).max(200).describe('Free text, such as `REPLACES`.'),
});
export const relationshipSchema = relationshipInputSchema
  .extend({ id: z.uuid(), createdAt: z.iso.datetime() })
  .meta({ id: 'Relationship' });

export type RelationshipInput = z.output<typeof relationshipInputSchema>;
export type Relationship = z.output<typeof relationshipSchema>;

export const relationshipNotFound = (): NotFound => new NotFound('Relationship not found');
const columns = sql`id, source_asset_id, target_asset_id, relationship_type, created_at`;

/** A condition on a relationship: the assets at both of its ends pass the test. */
export const bothEnds = (test: Sql): Sql =>
  sql`${assetExists(sql`source_asset_id`, test)} AND ${assetExists(sql`target_asset_id`, test)}`;

@Injectable()
export class Relationships {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
  ) {}

  /** Making the same one again gives the one that there is. */
  add(
    tenant: TenantId,
    { sourceAssetId: source, targetAssetId: target, relationshipType: type }: RelationshipInput,
  ): Promise<Relationship> {
    return this.database.transaction(async (tx) => {
      await this.assets.hold(tx, tenant, [source, target]);
      if (source === target) throw new BadInput('targetAssetId must be another asset than sourceAssetId');
      return tx.one(sql`
        INSERT INTO asset_relationship (tenant_id, source_asset_id, target_asset_id, relationship_type) VALUES (${tenant}, ${source}, ${target}, ${type})
        ON CONFLICT (source_asset_id, target_asset_id, relationship_type) DO UPDATE SET relationship_type = ${type} RETURNING ${columns}`);
    });
  }

  async of(caller: Caller, assetId: string): Promise<Relationship[]> {
    const { tenant } = caller;
    await this.assets.get(tenant, assetId);
    return this.database.rows(sql`
      SELECT ${columns} FROM asset_relationship
      WHERE tenant_id = ${tenant} AND (source_asset_id = ${assetId} OR target_asset_id = ${assetId})
        AND ${bothEnds(ownedBy(caller))} ORDER BY created_at`);
  }

  async remove(tenant: TenantId, id: string): Promise<Acknowledgement> {
    const removed = await this.database.row(
      sql`DELETE FROM asset_relationship WHERE tenant_id = ${tenant} AND id = ${id} RETURNING id`,
    );
    if (!removed) throw relationshipNotFound();
    return { id, message: 'Relationship deleted successfully' };
  }
}
