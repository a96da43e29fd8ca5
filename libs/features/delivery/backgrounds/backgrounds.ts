import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Assets, awaitGates, checkJson, Erasure, mergeMetadata, metadataSchema, parseAssetId } from '#assets';
import { BadInput, Database, NotFound, plainText, Settings, sql, type Acknowledgement, type TenantId } from '#platform';

const name = plainText.min(1).max(200);
export const backgroundInputSchema = z.object({
  name,
  assetId: z.string().describe('A picture of the tenant.'),
  metadata: metadataSchema.default({}),
});
export const backgroundPatchSchema = z
  .object({ name, metadata: metadataSchema.describe('Merged in, key by key.') })
  .partial();
export const backgroundSchema = backgroundInputSchema
  .extend({ id: z.uuid().describe('For `bg_asset=`.'), createdAt: z.iso.datetime() })
  .meta({ id: 'Background' });

export type BackgroundInput = z.output<typeof backgroundInputSchema>;
export type Background = z.output<typeof backgroundSchema>;

export const backgroundNotFound = (): NotFound => new NotFound('Background not found');
const columns = sql`id, name, asset_id, metadata, created_at`;

/** Scenes that cutouts are laid on. */
@Injectable()
export class Backgrounds {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly erasure: Erasure,
  ) {}

  list(tenant: TenantId): Promise<Background[]> {
    return this.database.rows(sql`SELECT ${columns} FROM background WHERE tenant_id = ${tenant} ORDER BY created_at`);
  }

  async get(tenant: TenantId, id: string): Promise<Background> {
    return found(
      await this.database.row(sql`SELECT ${columns} FROM background WHERE tenant_id = ${tenant} AND id = ${id}`),
    );
  }

  async create(tenant: TenantId, input: BackgroundInput): Promise<Background> {
    checkJson('metadata', input.metadata, this.settings);
    const { id, picture, mimeType } = await awaitGates(() => this.assets.find(tenant, parseAssetId(input.assetId)));
    if (!picture) throw new BadInput(`assetId must be a picture, and it is ${mimeType}`);
    return this.database.transaction(async (tx) => {
      await this.assets.hold(tx, tenant, [id]);
      return tx.one(
        sql`INSERT INTO background (tenant_id, name, asset_id, metadata) VALUES (${tenant}, ${input.name}, ${id}, ${input.metadata}) RETURNING ${columns}`,
      );
    });
  }

  edit(tenant: TenantId, id: string, patch: z.output<typeof backgroundPatchSchema>): Promise<Background> {
    return this.database.transaction(async (tx) => {
      const own = sql`SELECT ${columns} FROM background WHERE tenant_id = ${tenant} AND id = ${id}`;
      const old = found(await tx.row(sql`${own} FOR NO KEY UPDATE`));
      const metadata = mergeMetadata(old.metadata, patch.metadata ?? {});
      checkJson('metadata', metadata, this.settings);
      return tx.one(
        sql`UPDATE background SET name = ${patch.name ?? old.name}, metadata = ${metadata} WHERE id = ${id} RETURNING ${columns}`,
      );
    });
  }

  remove(tenant: TenantId, id: string): Promise<Acknowledgement> {
    return this.database.transaction(async (tx) => {
      const { assetId } = found(
        await tx.row(sql`DELETE FROM background WHERE tenant_id = ${tenant} AND id = ${id} RETURNING ${columns}`),
      );
      await this.erasure.purgeCopies(tx, tenant, [assetId]);
      return { id, message: 'Background deleted successfully' };
    });
  }
}

function found(background: Background | undefined): Background {
  if (!background) throw backgroundNotFound();
  return background;
}
