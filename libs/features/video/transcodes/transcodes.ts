import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { secondsOf } from '#av';
import type { Payer } from '#billing';
import { digestOfAsset, type Authorization } from '#delivery';
import { Renderer } from '#delivery/edge';
import { DerivedFiles, DerivedRepository, type Recipe } from '#derived';
import { Outbox } from '#jobs';
import { Settings, Unavailable, type Transaction } from '#platform';
import type { VideoPlan } from '../plan.js';
import { transcodePrice } from '../video-encoder.js';

export interface ReadyTranscode {
  digest: string;
  /** Of its objects. */
  folder: string;
  size: number;
  /** This request had to wait for it. */
  isNew: boolean;
}

/** The renders of videos and recordings, as derived files. */
@Injectable()
export class Transcodes {
  constructor(
    private readonly settings: Settings,
    private readonly renderer: Renderer,
    private readonly derived: DerivedFiles,
    private readonly repository: DerivedRepository,
    private readonly outbox: Outbox,
  ) {}

  /** Starts it, unless it is stored or under way. */
  start(asset: ServedAsset, authorization: Authorization, plan: VideoPlan): Promise<void> {
    const { recipe, payer } = this.termsOf(asset, authorization, plan);
    return this.derived.start(asset, recipe, payer);
  }

  async ensure(asset: ServedAsset, authorization: Authorization, plan: VideoPlan): Promise<ReadyTranscode> {
    const { recipe, payer } = this.termsOf(asset, authorization, plan);
    const { size, isNew } = await this.derived.ensure(asset, recipe, payer);
    return { digest: recipe.digest, folder: fileKeys(asset).transcode(recipe.digest), size: size ?? 0, isNew };
  }

  private termsOf(asset: ServedAsset, authorization: Authorization, plan: VideoPlan): { recipe: Recipe; payer: Payer } {
    const { recipe: input, marks } = plan;
    const { edits } = input;
    // A file has only one copy for its plain URL, so that needs no limit.
    const isCopy = input.format === 'original';
    const anonymous = !authorization.authorized && !isCopy;
    // Reprocessing may find these, and what was encoded without them has the wrong colours.
    const { primaries, alpha } = asset.media?.video ?? {};
    const colours = isCopy ? [] : [primaries, alpha].filter(Boolean);
    const recipe: Recipe = {
      kind: 'transcode',
      digest: digestOfAsset(this.settings, asset, authorization, ['video', plan, ...colours]),
      input,
      drawAttachment: marks && edits && (() => this.renderer.marks(marks, edits.output, authorization)),
      // A file's plain URL must work while the `hls` pool is at zero or paused, and needs no encoding.
      queue: isCopy ? 'documents' : 'hls',
      units: Math.max(1, secondsOf(input, asset.media)),
      isExpress: true,
      price: transcodePrice(input, asset),
      admit: anonymous ? (tx) => this.assertAnonymousRoom(tx, asset) : undefined,
      failureSeconds: 60,
      wait: {
        seconds: this.settings.transcodeWaitSeconds,
        message: 'The video is still being transcoded. Ask again',
        retryAfterSeconds: 5,
      },
    };
    return { recipe, payer: { tenant: asset.tenantId, userId: asset.userId, anonymous } };
  }

  private async assertAnonymousRoom(tx: Transaction, asset: ServedAsset): Promise<void> {
    const limit = this.settings.unsignedTranscodesPerHour;
    await tx.lock(`transcodes/${asset.tenantId}`);
    const { recent, waiting } = await this.repository.countAnonymous(tx, asset, 'transcode');
    if (recent >= limit)
      throw new Unavailable(`This asset is past the limit of ${limit} new transcodes an hour through unsigned URLs`, {
        retryAfterSeconds: 600,
      });
    const reached = (most: number): Unavailable =>
      new Unavailable(`The limit of ${most} waiting transcodes from unsigned URLs is reached`, {
        retryAfterSeconds: 60,
      });
    if ((await this.outbox.countWaiting(tx, asset.tenantId, ['hls'], limit)) >= limit) throw reached(limit);
    // Many visitors together must not run up a tenant's bill either.
    if (waiting >= 10 * limit) throw reached(10 * limit);
  }
}
