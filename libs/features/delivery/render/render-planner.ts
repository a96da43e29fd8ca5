import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import type { PageOrTime } from '#derived';
import { hasPages, officeTypes } from '#documents/types';
import { GenerativeEdits } from '#generation';
import { layOut, type Format, type Picture } from '#imaging';
import { BadInput, Settings } from '#platform';
import type { Authorization } from '../access/delivery-authorizer.js';
import type { RenderPlace } from '../cache/stored-renders.js';
import { asksNothing, passesThrough } from '../parameters/plan.js';
import { digestOfAsset, digestOfRemote } from './digest.js';
import { facesInStill, planOf, shownAs, type Subject } from './subject.js';

/** A render that may be in the cache, with all that it takes to make it if it is not. */
export interface PlannedRender extends RenderPlace {
  digest: string;
  subject: Subject;
  authorization: Authorization;
  accepted: Format[];
}

/** Refuses what cannot be rendered, and gives the rest its cache key. It reads nothing. */
@Injectable()
export class RenderPlanner {
  constructor(
    private readonly settings: Settings,
    private readonly edits: GenerativeEdits,
  ) {}

  /** None where the stored file is itself the answer. */
  ofAsset(asset: ServedAsset, authorization: Authorization, accepted: Format[]): PlannedRender | undefined {
    const subject = this.subjectOf(asset, authorization);
    const key = subject && this.keyOf(subject, authorization, accepted);
    if (!subject || !key) return undefined;
    const digest = digestOfAsset(this.settings, asset, authorization, [...key, ...drawingKey(asset)]);
    return { digest, key: fileKeys(asset).render(digest), fileId: asset.fileId, subject, authorization, accepted };
  }

  ofRemote(url: URL, authorization: Authorization, accepted: Format[]): PlannedRender {
    const { request, tenant } = authorization;
    if (request.cutout || request.media || Object.values(request.moment).some(Boolean))
      throw new BadInput(
        'bg_rem, bg_asset, page, time and the parameters of videos are for assets. Upload the file first',
      );
    const digest = digestOfRemote(this.settings, url, authorization, requestKey(authorization, accepted));
    const subject: Subject = { is: 'remote', url: url.href };
    return { digest, key: `fetched/${tenant.id}/${digest}`, fileId: null, subject, authorization, accepted };
  }

  private subjectOf(asset: ServedAsset, authorization: Authorization): AssetSubject | undefined {
    const { picture, mimeType, media } = asset;
    const { cutout, moment } = authorization.request;
    const isPaged = hasPages(mimeType) || officeTypes.has(mimeType) || asset.pageCount !== null;
    if (moment.time !== undefined && !media?.video)
      throw new BadInput(`time is for videos, and this asset is ${mimeType}`);
    if ((moment.page ?? 1) > 1 && !isPaged) throw new BadInput(`page is for documents, and this asset is ${mimeType}`);

    const recipe = this.edits.recipeFor(asset, authorization);
    if (picture && recipe) return { is: 'edit', asset, picture, recipe };
    if (picture && ((moment.page ?? 1) === 1 || cutout)) return { is: 'picture', asset, picture };
    if (cutout) throw new BadInput(`bg_rem and bg_asset are for pictures, and this asset is ${mimeType}`);
    // Its original is not sent in place of a render, as it may say where it was taken.
    if (!picture && mimeType.startsWith('image/'))
      throw new BadInput(
        'The pixels of this picture cannot be decoded, so it cannot be rendered. Its owner can download it',
      );
    if (asksNothing(authorization.request)) return undefined;
    if (!isPaged && !(media?.video ?? media?.cover))
      throw new BadInput(`This asset is ${mimeType}, which cannot be rendered. Without parameters it is sent as it is`);
    return { is: 'still', asset };
  }

  /** The plan, where the picture's size is known, and otherwise the request. None if the plan changes nothing. */
  private keyOf(subject: AssetSubject, authorization: Authorization, accepted: Format[]): unknown[] | undefined {
    const { request } = authorization;
    const { cutout, moment } = request;
    if (subject.is === 'edit') return [subject.recipe.digest, cutout, ...requestKey(authorization, accepted)];
    if (subject.is === 'still')
      return [
        moment.page ?? 1,
        moment.time,
        ...requestKey(authorization, accepted),
        ...stillKey(subject.asset, moment),
        ...facesInStill(subject.asset, request),
      ];

    const shown = shownAs(subject.picture, request);
    const plan = planOf(subject, shown, request, accepted);
    if (passesThrough(request, plan, shown)) return undefined;
    // Bad geometry is refused before it counts against anything.
    layOut(plan, shown, this.settings);
    // Edits that follow a trim are worked out anew for what it leaves, and a still of an animation has the same plan as the whole.
    const { tailoring } = request;
    const tailored = (tailoring?.trim ?? tailoring?.isStill) ? [tailoring.key] : [];
    return [plan, cutout, ...pictureKey(subject.picture), ...tailored];
  }
}

type AssetSubject = Extract<Subject, { asset: ServedAsset }>;

/** Reprocessing may change how a file is read. These tell the renders from before and after it apart. */
const pictureKey = ({ needs = [], format, frames }: Picture): unknown[] =>
  format === 'raw' || (format === 'png' && frames > 1) ? [format, ...needs] : needs;
const drawingKey = ({ drawingVersion }: ServedAsset): unknown[] => (drawingVersion ? [{ drawingVersion }] : []);
const stillKey = ({ media }: ServedAsset, { time }: PageOrTime): unknown[] =>
  [time === undefined ? media?.posterTime : media?.container].filter((part) => part !== undefined);

const requestKey = (
  { request: { edits, tailoring, format, quality, keepsCopyright } }: Authorization,
  accepted: Format[],
): unknown[] => [
  tailoring?.key ?? edits,
  format,
  quality,
  format === 'auto' && accepted,
  ...(keepsCopyright ? ['copyright'] : []),
];
