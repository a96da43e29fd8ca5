import { Injectable } from '@nestjs/common';
import { AssetRecords, Assets, type Asset } from '#assets';
import { Events } from '#events';
import { sql, type Transaction } from '#platform';
import { tenantDirectory, type Tenant } from '#tenants';
import { padded, VectorRepository } from '#vectors';
import { processedData } from './processed-event.js';

/** Tells that an asset's ingest has ended, or that its bytes have come again. */
@Injectable()
export class AssetEventPublisher {
  constructor(
    private readonly assets: Assets,
    private readonly events: Events,
    private readonly records: AssetRecords,
    private readonly vectors: VectorRepository,
  ) {}

  async processed(tx: Transaction, asset: Asset): Promise<void> {
    const { repeatedBy, ...config } = asset.config;
    if (repeatedBy) await this.assets.update(tx, asset.tenantId, asset.id, { config });
    await this.tell(tx, asset, asset.userId);
    for (const userId of repeatedBy ?? []) await this.repeated(tx, asset, userId);
  }

  repeated(tx: Transaction, asset: Asset, userId: string): Promise<void> {
    return this.tell(tx, { ...asset, duplicate: true, run: 1 }, userId);
  }

  private async tell(tx: Transaction, asset: Asset, userId: string): Promise<void> {
    const { id, tenantId: tenant } = asset;
    const names = await tx.one<Pick<Tenant, 'orgId' | 'slug'>>(
      sql`SELECT org_id, slug FROM ${tenantDirectory} WHERE id = ${tenant}`,
    );
    const record = this.records.of(asset, names);
    await this.events.emit(tx, tenant, {
      type: 'asset.processed',
      userId,
      ownerId: asset.userId,
      data: async ({ include_text: withText, include_embeddings: withVector }) => {
        const data = processedData(asset, record, withText);
        const vector = withVector && 'aiAnalysis' in data && (await this.vectors.mainOf(tenant, [id], tx)).get(id);
        return vector ? { ...data, embedding: padded(vector) } : data;
      },
    });
  }
}
