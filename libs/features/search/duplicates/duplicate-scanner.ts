import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Assets, type Asset } from '#assets';
import { isSamePicture, miniatureOf, type Miniature } from '#imaging';
import { cosineFor } from '#inference/models';
import { AssetInputsFactory } from '#ingest/worker';
import { JobRegistry, Outbox, priorities } from '#jobs';
import { Database, log, Unavailable, VectorIndex, type TenantId } from '#platform';
import { EmbeddingSpaces } from '#vectors';
import { DuplicateRepository, type Pair } from './duplicate.repository.js';

const batchSize = 16;
const maxCandidates = 8;
const turnMs = 10_000;
/** On the common scale. Vectors only propose: two shots of one scene score as high as two copies. */
const minScore = 0.85;

/** Compares each new picture, pixel by pixel, with the few whose vectors are nearest. */
@Injectable()
export class DuplicateScanner {
  constructor(
    private readonly assets: Assets,
    private readonly spaces: EmbeddingSpaces,
    private readonly index: VectorIndex,
    private readonly duplicates: DuplicateRepository,
    private readonly inputs: AssetInputsFactory,
    database: Database,
    outbox: Outbox,
    handlers: JobRegistry,
  ) {
    const job = { name: 'duplicates.scan', payload: {}, rank: { priority: priorities.background } } as const;
    handlers.onSchedule('duplicates.schedule', 120, async () => {
      for (const tenant of await duplicates.tenantsWaiting((await spaces.pictures()).name))
        await database.transaction((tx) => outbox.add(tx, tenant, job));
    });
    handlers.onJob('duplicates.scan', {
      run: async ({ tenant, commit }) => {
        if (!(await this.scan(tenant))) await commit((tx) => outbox.add(tx, tenant, job));
      },
    });
    handlers.onRpc('duplicates.catchUp', ({ tenant }) => this.scan(tenant).then(() => ({})));
  }

  /** Works for one turn, and gives whether it has finished. */
  private async scan(tenant: TenantId): Promise<boolean> {
    const { name, calibration } = await this.spaces.pictures();
    for (const end = Date.now() + turnMs; Date.now() < end;) {
      const batch = await this.duplicates.waiting(tenant, name, batchSize);
      if (batch.length === 0) return true;
      const vectors = batch.map(({ vector }) => vector);
      const hits = await this.index.searchEach(tenant, name, vectors, { limit: maxCandidates + 1 });
      const leastCosine = cosineFor(calibration.similar, minScore);
      const candidates = batch.flatMap(({ assetId }, at) => {
        const near = (hits[at] ?? []).filter((hit) => hit.assetId !== assetId && hit.cosine >= leastCosine);
        return near.map((hit) => [assetId, hit.assetId].sort().join());
      });
      const pairs = Array.from(new Set(candidates), (pair) => pair.split(',') as Pair);
      const vectorIds = batch.map(({ id }) => id);
      await this.duplicates.record(tenant, vectorIds, await this.confirmed(tenant, pairs));
    }
    return false;
  }

  private async confirmed(tenant: TenantId, pairs: Pair[]): Promise<Pair[]> {
    const miniatures = new Map<string, Miniature | undefined>();
    const stills = (await this.assets.findMany(tenant, pairs.flat())).filter(({ picture }) => picture?.frames === 1);
    for (const asset of stills) miniatures.set(asset.id, await this.miniatureOf(asset));
    const same = [];
    for (const pair of pairs) {
      const [one, other] = pair.map((id) => miniatures.get(id));
      if (one && other && isSamePicture(one, other)) same.push(pair);
      await setImmediate();
    }
    return same;
  }

  /** One file that cannot be read, as when it is being deleted, must not hold up the rest. */
  private async miniatureOf(asset: Asset): Promise<Miniature | undefined> {
    await using inputs = this.inputs.create();
    return await inputs.pixels(asset, 400).then(miniatureOf, (error: unknown) => {
      if (error instanceof Unavailable) throw error;
      log.warn({ assetId: asset.id, err: error }, 'a picture is left out of the search for duplicates');
      return undefined;
    });
  }
}
