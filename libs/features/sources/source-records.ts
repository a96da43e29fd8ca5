import { Injectable } from '@nestjs/common';
import { Assets, matching } from '#assets';
import { Database, sql } from '#platform';
import { SourceFileRepository } from './files/source-file.repository.js';
import type { SourceRecord } from './schemas.js';
import { pathOfKey, type Location, type Source } from './source.js';
import { SyncRepository, type Sync } from './sync/sync.repository.js';

interface Counts {
  assetCount: number;
  pendingCount: number;
  /** Those that the latest sync may have found, and that have not been through their gates. */
  uncheckedCount: number;
  failedCount: number;
  failedIds: string[] | null;
}

const maxFailures = 50;

function shownLocation(location: Location): Pick<SourceRecord, 'url' | 's3' | 'localFolder'> {
  if (location.type === 'web') return { url: location.url };
  if (location.type === 'local') return { localFolder: location.root };
  const { type, ...s3 } = location;
  return { s3 };
}

/** A source as the API shows it, with its progress and its failures. It never holds a credential. */
@Injectable()
export class SourceRecords {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly syncs: SyncRepository,
    private readonly sourceFiles: SourceFileRepository,
  ) {}

  async of(source: Source): Promise<SourceRecord> {
    const { id, folder, mode, config, revalidateSeconds, syncEverySeconds } = source;
    // In the order in which a sync passes work on, so that none is missed between two of these.
    const listing = await this.syncs.find(id);
    const isChecking = await this.sourceFiles.isAwaitedBySync(id);
    const { assetCount, pendingCount, uncheckedCount, failedCount, failedIds } = await this.count(source, listing);
    const { added = 0, changed = 0, removed = 0, message = null, startedAt } = (await this.syncs.find(id)) ?? {};

    const ofFiles = await this.sourceFiles.failures(id, maxFailures);
    const failed = failedCount + (ofFiles[0]?.total ?? 0);
    const failures = [
      ...ofFiles.map(({ key, assetId, error }) => ({ path: pathOfKey(source, key), assetId, reason: error })),
      ...(await this.assets.findMany(source.tenantId, failedIds ?? [])).map((asset) => ({
        path: asset.path ?? asset.originalName,
        assetId: asset.id,
        reason: Object.values(asset.stages).find(({ status }) => status === 'failed')?.reason ?? asset.status,
      })),
    ];
    const status = statusOf(listing, isChecking || uncheckedCount > 0);
    return {
      id,
      folder,
      ...shownLocation(source.location),
      mode,
      public: source.isPublic,
      config,
      revalidateSeconds,
      syncEverySeconds,
      assetCount,
      pendingCount,
      sync: { status, added, changed, removed, failed, message, startedAt: startedAt?.toISOString() ?? null },
      failures: failures.slice(0, maxFailures),
      createdAt: source.createdAt.toISOString(),
    };
  }

  private count({ id, tenantId, mode }: Source, sync?: Sync): Promise<Counts> {
    const isPending = sql`status IN ('queued', 'active')`;
    const isUncopied =
      mode === 'copy'
        ? sql`(deliverable AND EXISTS (SELECT FROM linked_file WHERE linked_file.file_id = asset.file_id))`
        : sql`false`;
    const hasFailed = sql`status IN ('failed', 'infected')`;
    return this.database.one(sql`
      SELECT count(*) AS asset_count, count(*) FILTER (WHERE ${isPending} OR ${isUncopied}) AS pending_count,
        count(*) FILTER (WHERE ${isPending} AND NOT deliverable AND created_at < ${sync?.listedAt ?? null}::timestamptz + interval '1 ms') AS unchecked_count,
        count(*) FILTER (WHERE ${hasFailed}) AS failed_count, (array_agg(id ORDER BY path) FILTER (WHERE ${hasFailed}))[:${maxFailures}] AS failed_ids
      ${matching(tenantId, { where: sql`source_id = ${id} AND trashed_at IS NULL` })}`);
  }
}

function statusOf(sync: Sync | undefined, hasFilesUnderWay: boolean): SourceRecord['sync']['status'] {
  if (!sync) return 'idle';
  if (sync.hasFailed) return 'failed';
  return sync.position || hasFilesUnderWay ? 'running' : 'completed';
}
