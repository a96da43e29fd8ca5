import { Injectable } from '@nestjs/common';
import { fileKeys, type Asset } from '#assets';
import { secondsOf } from '#av';
import { pollUntil, Relayed, Settings, Unavailable } from '#platform';
import { encodedMinutes } from '#previews/worker';
import type { Authorization } from '../access/delivery-authorizer.js';
import { RenderPlanner } from '../render/render-planner.js';
import { Renderer } from '../render/renderer.js';
import type { VideoPlan } from './plan.js';
import { StoredTranscodes } from './stored-transcodes.js';

export interface ReadyTranscode {
  digest: string;
  /** Of its objects. */
  folder: string;
  size: number;
  /** This request had to wait for it. */
  isNew: boolean;
}

/** A delivery request's side of a transcode: to order it, and to wait for it. */
@Injectable()
export class TranscodeRequests {
  constructor(
    private readonly settings: Settings,
    private readonly planner: RenderPlanner,
    private readonly renderer: Renderer,
    private readonly transcodes: StoredTranscodes,
  ) {}

  /** Starts it, unless it is stored or under way. */
  async order(asset: Asset, authorization: Authorization, plan: VideoPlan): Promise<void> {
    const [{ recipe, marks }, digest] = [plan, this.digestOf(asset, authorization, plan)];
    if (await this.transcodes.state(asset.tenantId, digest)) return;
    await this.transcodes.order(asset, {
      digest,
      recipe,
      marks: marks && recipe.edits && (await this.renderer.marks(marks, recipe.edits.output, authorization)),
      // There is only one such copy of a file, so it needs no limit.
      anonymous: !authorization.authorized && recipe.format !== 'original',
      seconds: secondsOf(recipe, asset.media),
      minutes: encodedMinutes(recipe, asset),
    });
  }

  async await(asset: Asset, authorization: Authorization, plan: VideoPlan): Promise<ReadyTranscode> {
    const digest = this.digestOf(asset, authorization, plan);
    let isNew = false;
    const size = await pollUntil(this.settings.transcodeWaitSeconds, async () => {
      const state = await this.transcodes.state(asset.tenantId, digest);
      if (state?.failure) throw new Relayed(state.failure.status, state.failure.error);
      if (!state) await this.order(asset, authorization, plan);
      isNew ||= !state?.size;
      return state?.size ?? undefined;
    });
    if (size === undefined)
      throw new Unavailable('The video is still being transcoded. Ask again', { retryAfterSeconds: 5 });
    return { digest, folder: fileKeys(asset).transcode(digest), size, isNew };
  }

  private digestOf(asset: Asset, authorization: Authorization, plan: VideoPlan): string {
    return this.planner.digestFor(asset, authorization, ['video', plan]);
  }
}
