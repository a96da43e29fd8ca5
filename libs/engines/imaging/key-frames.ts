import { decoding, open } from './decode.js';
import { load } from './formats/load.js';
import type { Picture, Pixels, Source } from './picture.js';
import { toPixels } from './pixels.js';

/** All frames are decoded at once, since reaching any one means decoding those before it. */
const maxDecodedPixels = 30e6;

/**
 * Which frames to look at, given how much each differs from the one before. Half are spread evenly, for a slow change, and
 * the rest are those that differ most, so that a frame which only flashes by is among them.
 */
export function chooseFrames(changes: number[], most: number): number[] {
  const distinct = changes.flatMap((change, index) => (index === 0 || change > 0 ? index : []));
  if (distinct.length <= most) return distinct;
  const evenCount = Math.ceil(most / 2);
  const chosen = new Set(
    Array.from({ length: evenCount }, (_, step) => distinct[Math.floor((step * distinct.length) / evenCount)] ?? 0),
  );
  for (const index of distinct.toSorted((a, b) => (changes[b] ?? 0) - (changes[a] ?? 0)))
    if (chosen.size < most) chosen.add(index);
  return [...chosen].sort((a, b) => a - b);
}

function differenceOf(one: Buffer, other: Buffer): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += Math.abs((one[at] ?? 0) - (other[at] ?? 0));
  return sum;
}

/** Up to `most` frames of an animation, as RGB within a square of `maxSide`. */
export async function keyFramesOf(
  original: Source,
  picture: Picture,
  { most, maxSide }: { most: number; maxSide: number },
): Promise<Pixels[]> {
  const side = Math.max(1, Math.min(maxSide, Math.floor(Math.sqrt(maxDecodedPixels / picture.frames))));
  const source = await load(original, picture, { animated: true });
  const image = open(source, undefined, { animated: true });
  // A conversion may have merged frames that are alike.
  const { pages = 1 } = await decoding(image.metadata());
  const fitted = image.resize(side, side, { fit: 'inside', withoutEnlargement: true });
  // On grey, since a URL can lay what is transparent on any colour, and white or black would hide what has that colour.
  const { data, ...strip } = await decoding(toPixels(fitted.flatten({ background: 'grey' })));

  const bytes = data.length / pages;
  const frameAt = (index: number): Buffer => data.subarray(index * bytes, (index + 1) * bytes);
  const changeAt = (index: number): number => index && differenceOf(frameAt(index - 1), frameAt(index));
  const changes = Array.from({ length: pages }, (_, index) => changeAt(index));
  const height = strip.height / pages;
  return chooseFrames(changes, most).map((index) => ({ ...strip, height, data: Buffer.from(frameAt(index)) }));
}
