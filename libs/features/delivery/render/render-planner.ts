import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { creditOf, fileKeys, type Asset } from '#assets';
import { hasPages, officeTypes } from '#documents/types';
import { layOut, type Format, type Picture } from '#imaging';
import { RateLimits } from '#jobs';
import { BadInput, Settings, Unavailable } from '#platform';
import type { Moment } from '#previews';
import type { Authorization } from '../access/delivery-authorizer.js';
import type { Rendered } from '../cache/render-cache.js';
import type { RenderPlace } from '../cache/stored-renders.js';
import { EditRequests } from '../generative/edit-requests.js';
import { recipesFor } from '../generative/recipe.js';
import { isRemote } from '../parameters/layers.js';
import { asksNothing, passesThrough, planFor } from '../parameters/plan.js';
import { Renderer } from './renderer.js';
import { SourceLoader } from './source-loader.js';

/** Raise it when a change to the engine should replace the renders that are cached. */
const engineVersion = 1;

/** A render that may be in the cache, and how to make it if it is not. */
export interface PlannedRender extends RenderPlace {
  digest: string;
  make: () => Promise<Rendered>;
}

/** Turns an admitted request into a cache key, and the way to its render. */
@Injectable()
export class RenderPlanner {
  constructor(
    private readonly settings: Settings,
    private readonly sources: SourceLoader,
    private readonly renderer: Renderer,
    private readonly edits: EditRequests,
    private readonly limits: RateLimits,
  ) {}

  /** None where the stored file is itself the answer. */
  ofAsset(asset: Asset, authorization: Authorization, accepted: Format[]): PlannedRender | undefined {
    const { picture, mimeType } = asset;
    const { cutout, moment } = authorization.request;
    const isPaged = hasPages(mimeType) || officeTypes.has(mimeType) || asset.pageCount !== null;
    if (moment.time !== undefined && !asset.media?.video)
      throw new BadInput(`time is for videos, and this asset is ${mimeType}`);
    if ((moment.page ?? 1) > 1 && !isPaged) throw new BadInput(`page is for documents, and this asset is ${mimeType}`);
    const edit = recipesFor(asset, authorization).at(-1);
    if (edit && picture) return this.ofEdit(asset, picture, edit.digest, authorization, accepted);
    if (picture && ((moment.page ?? 1) === 1 || cutout))
      return this.ofPicture(
        asset,
        cutout ? { ...picture, format: 'png', alpha: true, frames: 1, plain: false } : picture,
        picture,
        authorization,
        accepted,
      );
    if (cutout) throw new BadInput(`bg_rem and bg_asset are for pictures, and this asset is ${mimeType}`);
    // Its original is not sent in place of a render, as it may say where it was taken.
    if (!picture && mimeType.startsWith('image/'))
      throw new BadInput(
        'The pixels of this picture cannot be decoded, so it cannot be rendered. Its owner can download it',
      );
    if (asksNothing(authorization.request)) return undefined;
    if (!isPaged && !(asset.media?.video ?? asset.media?.cover))
      throw new BadInput(`This asset is ${mimeType}, which cannot be rendered. Without parameters it is sent as it is`);

    // Its size is known only once it is drawn, so the key is of the request.
    return this.planned(
      asset,
      authorization,
      [moment.page ?? 1, moment.time, ...requestKey(authorization, accepted), ...stillKey(asset, moment)],
      (digest) =>
        this.sources.withStill(asset, moment, (still, lend) =>
          this.renderer.make(
            still,
            lend,
            planFor(authorization.request, { ...still, format: 'jpeg' }, accepted),
            authorization,
            asset.userId,
            digest,
          ),
        ),
    );
  }

  ofRemote(url: URL, authorization: Authorization, accepted: Format[]): PlannedRender {
    const { request, tenant } = authorization;
    if (request.cutout || request.media || Object.values(request.moment).some(Boolean))
      throw new BadInput(
        'bg_rem, bg_asset, page, time and the parameters of videos are for assets. Upload the file first',
      );
    const digest = this.digestOf([url.href, ...requestKey(authorization, accepted), ...filesOf(authorization)], true);
    const userId = tenant.kind === 'personal' ? tenant.name : 'system';
    const make = async (): Promise<Rendered> => ({
      ...(await this.sources.withRemote(url.href, 'picture', (picture, lend) =>
        this.renderer.make(picture, lend, planFor(request, picture, accepted), authorization, userId, digest),
      )),
      cheap: true,
    });
    return { digest, key: `fetched/${tenant.id}/${digest}`, fileId: null, make };
  }

  /** Names what is made of an asset's file by this plan. */
  digestFor(asset: Asset, authorization: Authorization, plan: unknown[]): string {
    return this.digestOf(
      [asset.fileId, ...plan, ...filesOf(authorization)],
      authorization.request.images.some(isRemote),
    );
  }

  private ofPicture(
    asset: Asset,
    shown: Picture,
    stored: Picture,
    authorization: Authorization,
    accepted: Format[],
  ): PlannedRender | undefined {
    const { request } = authorization;
    const plan = planFor(
      request,
      shown,
      accepted,
      asset.ai.faces?.map(({ boundingBox }) => boundingBox),
      creditOf(asset),
    );
    if (passesThrough(request, plan, shown)) return undefined;
    // Bad geometry is refused before it counts against anything.
    layOut(plan, shown, this.settings);
    return this.planned(asset, authorization, [plan, request.cutout, ...pictureKey(stored)], async (digest) => {
      const whole = this.sources.ofAsset(asset, stored);
      const lend = request.cutout ? await this.sources.cutOut(asset, whole, !authorization.authorized) : whole;
      return this.renderer.make(shown, lend, plan, authorization, asset.userId, digest);
    });
  }

  /** The stored edit has been trimmed and cropped already. Its size is known only once it is made. */
  private ofEdit(
    asset: Asset,
    { format }: Picture,
    edit: string,
    authorization: Authorization,
    accepted: Format[],
  ): PlannedRender {
    const {
      cutout,
      edits: { trim, region, ...rest },
      generative,
    } = authorization.request;
    const faces = (trim ?? region ?? generative?.fill) === undefined ? asset.ai.faces : [];
    return this.planned(
      asset,
      authorization,
      [edit, cutout, ...requestKey(authorization, accepted)],
      async (digest) => {
        const made = await this.edits.await(asset, authorization, edit);
        const [shown, whole] = [{ ...made, alpha: made.alpha || cutout }, this.sources.ofEdit(asset, edit)];
        const plan = planFor(
          { ...authorization.request, edits: rest },
          cutout ? shown : { ...shown, format },
          accepted,
          faces?.map(({ boundingBox }) => boundingBox),
          creditOf(asset),
        );
        return this.renderer.make(
          shown,
          cutout ? await this.sources.cutOut(asset, whole, !authorization.authorized) : whole,
          plan,
          authorization,
          asset.userId,
          digest,
        );
      },
    );
  }

  private planned(
    asset: Asset,
    authorization: Authorization,
    key: unknown[],
    render: (digest: string) => Promise<Rendered>,
  ): PlannedRender {
    const digest = this.digestFor(asset, authorization, key);
    const make = async (): Promise<Rendered> => {
      if (!authorization.authorized) await this.limitAnonymous(asset);
      return render(digest);
    };
    return { digest, key: fileKeys(asset).render(digest), fileId: asset.fileId, make };
  }

  /** What comes from another server is kept only for a while, since it may change there. */
  private digestOf(key: unknown[], remote: boolean): string {
    const period = remote && Math.floor(Date.now() / 1000 / this.settings.fetchCacheSeconds);
    return hash('sha256', JSON.stringify([engineVersion, period, key])).slice(0, 32);
  }

  private async limitAnonymous({ id }: Asset): Promise<void> {
    const limit = this.settings.unsignedRendersPerMinute;
    const { allowed, resetSeconds } = await this.limits.take(`renders:${id}`, limit, 60);
    if (!allowed)
      throw new Unavailable(`This asset is past the limit of ${limit} new renders a minute through unsigned URLs`, {
        retryAfterSeconds: resetSeconds,
      });
  }
}

/** An overlay is named by its asset, whose file can be replaced. */
const filesOf = ({ overlays }: Authorization): string[] => Array.from(overlays.values(), ({ fileId }) => fileId);

/** Reprocessing may change how a file is read. These tell the renders from before and after it apart. */
const pictureKey = ({ needs = [], format, frames }: Picture): unknown[] =>
  format === 'raw' || (format === 'png' && frames > 1) ? [format, ...needs] : needs;
const stillKey = ({ media }: Asset, { time }: Moment): unknown[] =>
  [time === undefined ? media?.posterTime : media?.container].filter((part) => part !== undefined);

const requestKey = (
  { request: { edits, format, quality, keepsCopyright } }: Authorization,
  accepted: Format[],
): unknown[] => [edits, format, quality, format === 'auto' && accepted, ...(keepsCopyright ? ['copyright'] : [])];
