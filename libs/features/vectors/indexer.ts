import { Injectable } from '@nestjs/common';
import { JobRegistry } from '#jobs';
import { VectorIndex, type TenantId, type Transaction } from '#platform';
import { EmbeddingSpaces, spaceKinds } from './embedding-spaces.js';
import { VectorRepository } from './vector.repository.js';

/** Puts an asset's vectors into Milvus, and takes them out. */
@Injectable()
export class Indexer {
  constructor(
    private readonly vectors: VectorRepository,
    private readonly spaces: EmbeddingSpaces,
    private readonly index: VectorIndex,
    handlers: JobRegistry,
  ) {
    handlers.onJob('vectors.add', {
      run: async ({ tenant, payload: { assetId }, commit }) => {
        await commit(await this.add(tenant, assetId, false));
        if ((await vectors.modelsOf(tenant, assetId)).length === 0) await this.remove(tenant, [assetId]);
      },
    });
    // The new vectors may have entered already, so whatever is stored goes back in.
    handlers.onJob('vectors.refresh', {
      run: async ({ tenant, payload: { assetId } }) => {
        await this.remove(tenant, [assetId]);
        const models = await vectors.modelsOf(tenant, assetId);
        for (const { model } of models) await index.add(tenant, model, await vectors.ofAsset(tenant, model, assetId));
        if (models.length > 0 && (await vectors.modelsOf(tenant, assetId)).length === 0)
          await this.remove(tenant, [assetId]);
      },
    });
    handlers.onJob('vectors.remove', { run: ({ tenant, payload }) => this.remove(tenant, payload.assetIds) });
  }

  /** Copies those that are not there yet. It gives what is left to do in the transaction that records it. */
  async add(tenant: TenantId, assetId: string, replacing: boolean): Promise<(tx: Transaction) => Promise<void>> {
    const added: number[] = [];
    for (const { model } of (await this.vectors.modelsOf(tenant, assetId)).filter(({ indexed }) => !indexed)) {
      const rows = await this.vectors.ofAsset(tenant, model, assetId);
      if (replacing) await this.index.remove(tenant, model, [assetId]);
      await this.index.add(tenant, model, rows);
      added.push(...rows.map(({ id }) => id));
    }
    return (tx) => this.vectors.markIndexed(tx, tenant, added);
  }

  private async remove(tenant: TenantId, assetIds: string[]): Promise<void> {
    const states = await Promise.all(spaceKinds.map((kind) => this.spaces.state(kind)));
    const models = [
      ...(await this.spaces.searched()),
      ...states.flatMap(({ active, building }) => [active, building ?? active]),
    ];
    for (const model of new Set(models)) await this.index.remove(tenant, model, assetIds);
  }
}
