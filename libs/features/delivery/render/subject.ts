import { creditOf, type ServedAsset } from '#assets';
import type { Recipe } from '#derived';
import type { Format, Picture, RenderPlan } from '#imaging';
import { planFor } from '../parameters/plan.js';
import type { RenderRequest } from '../parameters/request.js';

/** What a render shows. Only of a stored picture is the size known before the render begins. */
export type Subject =
  | { is: 'picture'; asset: ServedAsset; picture: Picture }
  | { is: 'edit'; asset: ServedAsset; picture: Picture; recipe: Recipe }
  /** A page or a frame. */
  | { is: 'still'; asset: ServedAsset }
  | { is: 'remote'; asset?: undefined; url: string };

/** The picture as a render sees it. */
export function shownAs(picture: Picture, { cutout }: RenderRequest): Picture {
  return cutout ? { ...picture, format: 'png', alpha: true, frames: 1, plain: false } : picture;
}

export function planOf(subject: Subject, shown: Picture, request: RenderRequest, accepted: Format[]): RenderPlan {
  if (subject.is === 'remote') return planFor(request, shown, accepted);
  if (subject.is === 'still') return planFor(request, { ...shown, format: shown.alpha ? 'png' : 'jpeg' }, accepted);
  const faces = subject.asset.ai.faces?.map(({ boundingBox }) => boundingBox);
  const credit = creditOf(subject.asset);
  if (subject.is === 'picture') return planFor(request, shown, accepted, faces, credit);

  // A stored edit has been trimmed and cropped already. It is a PNG, and is sent in the format of its original.
  const { trim, region, ...edits } = request.edits;
  const facesHaveMoved = (trim ?? region ?? request.generative?.fill) !== undefined;
  const format = request.cutout ? shown.format : subject.picture.format;
  return planFor({ ...request, edits }, { ...shown, format }, accepted, facesHaveMoved ? [] : faces, credit);
}
