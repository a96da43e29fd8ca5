import { Injectable } from '@nestjs/common';
import { assetNotFound, fileKeys, type Asset } from '#assets';
import type { Recipe } from '#av';
import { Ledger } from '#billing';
import { Outbox } from '#jobs';
import {
  Database,
  ObjectStore,
  Settings,
  sql,
  Unavailable,
  type Session,
  type TenantId,
  type Transaction,
} from '#platform';
import type { Failure } from '../generative/stored-edits.js';

/** A row of `transcode`. One with neither a size nor a failure is under way. */
export interface TranscodeState {
  size: number | null;
  failure: Failure | null;
}

export interface TranscodeOrder {
  digest: string;
  recipe: Recipe;
  marks?: Buffer | null;
  /** A URL with no signature or credential asked for it. */
  anonymous: boolean;
  /** Of the source. */
  seconds: number;
  /** Of the video that is expected to be encoded. */
  minutes: number;
}

/** A failure is the answer for this long, and then the next request tries again. */
const failureIsCurrent = sql`used_at > now() - interval '1 minute'`;

/** The renders of videos: each is ordered once for all replicas, made by a job, and kept while it is in use. */
@Injectable()
export class StoredTranscodes {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
  ) {}

  /** Undefined if it has to be ordered. */
  async state(tenant: TenantId, digest: string, session: Session = this.database): Promise<TranscodeState | undefined> {
    const row = await session.row<TranscodeState & { stale: boolean }>(sql`
      SELECT size, failure, used_at < now() - interval '10 minutes' AS stale FROM transcode
      WHERE tenant_id = ${tenant} AND digest = ${digest} AND (failure IS NULL OR ${failureIsCurrent})`);
    // Eviction holds the row's lock, so this cannot revive one whose objects are going.
    const isKept =
      !row?.stale ||
      (await session.row(sql`UPDATE transcode SET used_at = now() WHERE digest = ${digest} RETURNING size`));
    return isKept ? row : undefined;
  }

  /** Holds its price and starts its job, unless another request has. */
  order(asset: Asset, { digest, recipe, marks = null, anonymous, seconds, minutes }: TranscodeOrder): Promise<void> {
    const { tenantId: tenant, id: assetId, fileId, userId } = asset;
    return this.database.transaction(async (tx) => {
      await tx.lock(`transcodes/${tenant}`);
      if (await this.state(tenant, digest, tx)) return;
      if (!(await tx.row(sql`SELECT id FROM asset WHERE id = ${assetId} AND file_id = ${fileId} FOR KEY SHARE`)))
        throw assetNotFound();
      if (anonymous) await this.assertAnonymousRoom(tx, asset);
      const isFree = recipe.format === 'original';
      const subject = { name: digest, assetId };
      const payer = { tenant, userId, anonymous };
      if (!isFree) await this.ledger.hold(tx, payer, subject, { type: 'render', quantity: 1 });
      if (minutes) await this.ledger.hold(tx, payer, subject, { type: 'hls_transcode', quantity: minutes });
      await tx.rows(sql`
        INSERT INTO transcode (digest, tenant_id, file_id, recipe, marks, anonymous)
        VALUES (${digest}, ${tenant}, ${fileId}, ${recipe}, ${marks}, ${anonymous})
        ON CONFLICT (digest) DO UPDATE SET marks = ${marks}, anonymous = ${anonymous}, failure = NULL, ordered_at = now(), used_at = now()`);
      await this.outbox.add(tx, tenant, {
        // A file's plain URL must work while the `hls` pool is at zero or paused, and needs no encoding.
        queue: isFree ? 'documents' : 'hls',
        name: 'video.transcode',
        payload: { assetId, fileId, digest },
        units: Math.max(1, seconds),
        rank: await this.outbox.rankAsLatest(tx, tenant, 'delivery'),
      });
    });
  }

  /** What its job is to make. Undefined if it has ended, or its file has gone. */
  waiting(
    tenant: TenantId,
    digest: string,
  ): Promise<Pick<TranscodeOrder, 'recipe' | 'marks' | 'anonymous'> | undefined> {
    return this.database.row(sql`
      SELECT recipe, marks, anonymous FROM transcode WHERE tenant_id = ${tenant} AND digest = ${digest} AND size IS NULL`);
  }

  async end(tx: Transaction, digest: string, { size = null, failure = null }: Partial<TranscodeState>): Promise<void> {
    await tx.rows(sql`
      UPDATE transcode SET size = ${size}, failure = ${failure}, used_at = now(), marks = CASE WHEN ${size === null} THEN marks END
      WHERE digest = ${digest}`);
    await this.ledger.release(tx, digest, 'render');
    await this.ledger.release(tx, digest, 'hls_transcode');
  }

  /** Removes what is too old, then the least recently used until the rest fits. What was used within the hour may be playing. */
  async evict(): Promise<void> {
    const { transcodeStoreBytes, renderStoreDays } = this.settings;
    const idle = sql`(size IS NOT NULL OR failure IS NOT NULL) AND used_at < now() - interval '1 hour'`;
    const rows = await this.database.rows<{ digest: string; tenantId: TenantId; fileId: string }>(sql`
      SELECT digest, tenant_id, file_id
      FROM (SELECT digest, tenant_id, file_id, size, failure, used_at, sum(size) OVER (ORDER BY used_at DESC, digest) AS newer FROM transcode) AS ranked
      WHERE ${idle} AND (failure IS NOT NULL OR newer > ${transcodeStoreBytes} OR used_at < now() - make_interval(days => ${renderStoreDays}))
      ORDER BY used_at LIMIT 1000`);
    for (const row of rows) {
      await this.database.transaction(async (tx) => {
        if (await tx.row(sql`DELETE FROM transcode WHERE digest = ${row.digest} AND ${idle} RETURNING digest`))
          await this.objects.removeUnder(fileKeys(row).transcode(row.digest));
      });
    }
  }

  private async assertAnonymousRoom(tx: Transaction, { tenantId, fileId }: Asset): Promise<void> {
    const limit = this.settings.unsignedTranscodesPerHour;
    const { recent, waiting } = await tx.one<{ recent: number; waiting: number }>(sql`
      SELECT (SELECT count(*) FROM transcode WHERE file_id = ${fileId} AND anonymous AND ordered_at > now() - interval '1 hour') AS recent,
        (SELECT count(*) FROM transcode WHERE tenant_id = ${tenantId} AND anonymous AND size IS NULL AND failure IS NULL) AS waiting`);
    if (recent >= limit)
      throw new Unavailable(`This asset is past the limit of ${limit} new transcodes an hour through unsigned URLs`, {
        retryAfterSeconds: 600,
      });
    const reached = (most: number): Unavailable =>
      new Unavailable(`The limit of ${most} waiting transcodes from unsigned URLs is reached`, {
        retryAfterSeconds: 60,
      });
    if ((await this.outbox.countWaiting(tx, tenantId, ['hls'], limit)) >= limit) throw reached(limit);
    // Many visitors together must not run up a tenant's bill either.
    if (waiting >= 10 * limit) throw reached(10 * limit);
  }
}
