import { Injectable } from '@nestjs/common';
import { WorkerRpc } from '#jobs';
import { Database, Forbidden, Settings, type Acknowledgement } from '#platform';
import type { Caller } from '#tenants';
import { checkAnnotations, mergeMetadata } from '../annotations.js';
import { assetNotFound } from '../asset-id.js';
import { correctedFields, type Asset, type AssetChanges } from '../asset.js';
import { Assets, type Annotated } from '../assets.repository.js';
import { assertMaySetPath } from '../paths/path.js';
import { PathInUse, Paths } from '../paths/paths.js';
import { AssetHistory } from './asset-history.js';
import { Erasure } from './erasure.js';
import type { BulkUpdated, Patch } from './schemas.js';

/** What a patch changes. Tags are applied in order, so the last word on one counts. */
export function changesFor(asset: Pick<Asset, 'tags' | 'metadata' | 'corrections'>, patch: Patch): AssetChanges {
  const tags = new Set(asset.tags);
  for (const tag of patch.tags?.map((given) => given.trim()) ?? []) {
    if (tag.startsWith('-')) tags.delete(tag.slice(1).trim());
    else if (tag) tags.add(tag);
  }

  const { captureDate, location } = patch;
  const corrected = { ...(captureDate !== undefined && { captureDate }), ...(location !== undefined && { location }) };
  return {
    ...correctedFields({ corrections: corrected }),
    corrections: Object.keys(corrected).length > 0 ? { ...asset.corrections, ...corrected } : undefined,
    originalName: patch.originalName,
    path: patch.path,
    focalPoint: patch.focalPoint,
    title: patch.meta?.title === undefined ? patch.title : patch.meta.title,
    tags: patch.tags && [...tags],
    metadata: patch.metadata && mergeMetadata(asset.metadata, patch.metadata),
    requiresSignature: patch.requiresSignature,
    expiresAt: typeof patch.expires_at === 'string' ? new Date(patch.expires_at) : patch.expires_at,
  };
}

@Injectable()
export class AssetUpdateService {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly paths: Paths,
    private readonly erasure: Erasure,
    private readonly history: AssetHistory,
    private readonly rpc: WorkerRpc,
  ) {}

  async apply(caller: Caller, id: string, patch: Patch): Promise<Acknowledgement> {
    if ((await this.applyToMany(caller, [id], patch)).updatedCount === 0) throw assetNotFound();
    return { id, message: 'Asset updated successfully' };
  }

  /** To all of them or none. An id that names nothing is skipped. `annotate` adds what depends on each asset as it is. */
  async applyToMany(
    caller: Caller,
    ids: string[],
    patch: Patch,
    annotate?: (asset: Annotated) => Pick<AssetChanges, 'tags' | 'metadata'>,
  ): Promise<BulkUpdated> {
    const { tenant, preset } = caller;
    if (preset?.requiresSignature && patch.requiresSignature === false)
      throw new Forbidden("This token's upload preset requires a signature");
    const { path, focalPoint } = patch;
    if (path) assertMaySetPath(caller, path);
    // The table of towns takes more memory than the API should hold.
    const locationString = patch.location && (await this.rpc.ask('ingest', 'places.lookUp', patch.location)).place;
    const updatedCount = await this.database.transaction(async (tx) => {
      const holder = path ? (await this.paths.lock(tx, tenant, [path])).get(path) : undefined;
      const updated = [];
      for (const id of ids.toSorted()) {
        const asset = await this.assets.annotate(tx, tenant, id, (current) => {
          if (path && holder && holder.id !== id) throw new PathInUse(path, holder);
          const changes = { ...changesFor(current, patch), locationString, ...annotate?.(current) };
          checkAnnotations(changes, this.settings);
          return changes;
        });
        if (!asset) continue;
        const isNowPrivate = patch.requiresSignature === true && !asset.requiresSignature;
        const hasMoved = path !== undefined && asset.path !== null && asset.path !== path;
        updated.push({ id, userId: asset.userId, isOutdated: isNowPrivate || hasMoved || focalPoint !== undefined });
      }
      const outdatedIds = updated.flatMap(({ id, isOutdated }) => (isOutdated ? id : []));
      await this.erasure.purgeCopies(tx, tenant, outdatedIds);
      await this.history.record(tx, caller, 'updated', updated);
      return updated.length;
    });
    return { updatedCount, message: `${updatedCount} of ${ids.length} updated` };
  }
}
