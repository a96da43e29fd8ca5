import { creditOf, type ServedAsset } from '#assets';
import type { Recipe } from '#derived';
import type { Format, Picture, Rectangle, RenderPlan } from '#imaging';
import { planFor, seeksFaces } from '../parameters/plan.js';
import type { RenderRequest } from '../parameters/request.js';

/** What a render shows. Only of a stored picture is the size known before the render begins. */
export type Subject =
  | { is: 'picture'; asset: ServedAsset; picture: Picture }
  | { is: 'edit'; asset: ServedAsset; picture: Picture; recipe: Recipe }
  /** A page or a frame. */
  | { is: 'still'; asset: ServedAsset }
  | { is: 'remote'; asset?: undefined; url: string }
  /** An object in our store that no asset has yet. */
  | { is: 'object'; asset?: undefined; key: string; faces?: Rectangle[] };

/** The picture as a render sees it. */
export function shownAs(picture: Picture, { cutout, tailoring }: RenderRequest): Picture {
  if (cutout) return { ...picture, format: 'png', alpha: true, frames: 1, plain: false };
  return tailoring?.isStill && picture.frames > 1 ? { ...picture, frames: 1, plain: false } : picture;
}

/** The faces that steer the crop of a video's poster or frame. Each box is right for its own frame alone. */
export function facesInStill({ ai, media }: ServedAsset, request: RenderRequest): Rectangle[] {
  if (!seeksFaces(request)) return [];
  const shown = request.moment.time ?? media?.posterTime;
  return (ai.faces ?? []).flatMap(({ time, boundingBox, posterBox }) => {
    if (shown === media?.posterTime) return posterBox ?? [];
    return time === shown ? boundingBox : [];
  });
}

export function planOf(
  subject: Subject,
  shown: Picture,
  request: RenderRequest,
  accepted: Format[],
  content?: Rectangle,
): RenderPlan {
  if (subject.is === 'remote') return planFor(request, shown, accepted, { content });
  if (subject.is === 'object') return planFor(request, shown, accepted, { faces: subject.faces, content });
  if (subject.is === 'still') {
    const still: Picture = { ...shown, format: shown.alpha ? 'png' : 'jpeg' };
    return planFor(request, still, accepted, { faces: facesInStill(subject.asset, request), content });
  }
  const faces = subject.asset.ai.faces?.map(({ boundingBox }) => boundingBox);
  const credit = creditOf(subject.asset);
  if (subject.is === 'picture') return planFor(request, shown, accepted, { faces, credit, content });

  // A stored edit has been trimmed and cropped already. It is a PNG, and is sent in the format of its original.
  const { trim, region, ...edits } = request.edits;
  const facesHaveMoved = (trim ?? region ?? request.generative?.fill) !== undefined;
  if (facesHaveMoved && edits.resize) edits.resize = { ...edits.resize, focus: undefined };
  const format = request.cutout ? shown.format : subject.picture.format;
  return planFor({ ...request, edits }, { ...shown, format }, accepted, { faces: facesHaveMoved ? [] : faces, credit });
}
