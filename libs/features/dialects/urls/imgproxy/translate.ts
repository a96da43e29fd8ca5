import type { Outline } from '#delivery';
import type { Pass } from '#imaging';
import type { Size } from '#platform';
import { PassList } from '../passes.js';
import { pictureFormatOf, whole, within } from '../values.js';
import { pairsFrom, type FileFacts, type Wishes } from '../wishes.js';
import type { ImgproxyAddress } from './address.js';
import { positionOf, rounded, sizesOf } from './geometry.js';
import { centre, formatIn, readOptions, type Placement, type Processing } from './options.js';

/** imgproxy's options, as our parameters and passes. */
export function translateImgproxy(
  { options, extension }: Pick<ImgproxyAddress, 'options' | 'extension'>,
  facts: FileFacts = {},
): Wishes {
  const { format, quality, formatQualities, keepsCopyright, isRaw, expires, fileName, isAttachment, ...processing } =
    readOptions(options);
  const common = pairsFrom({ exp: expires || undefined, download: isAttachment || undefined });
  if (isRaw) return { pairs: common, freeForm: [], fileName };

  const fmt = extension ? formatIn(extension) : format;
  const ownQuality = quality || formatQualities?.[fmt ?? pictureFormatOf(facts.format ?? '') ?? 'jpeg'];
  const edits = {
    key: JSON.stringify(['imgproxy', processing]),
    overlays: [],
    trim: processing.trim,
    passesFor: (outline: Outline) => passesFor(processing, outline),
  };
  const names = Object.keys(processing);
  return {
    // Our `auto` is within two points of imgproxy's usual quality in each format.
    pairs: [...common, ...pairsFrom({ fmt, q: ownQuality || 'auto', keep: keepsCopyright ? 'copyright' : undefined })],
    edits: names.length > 0 ? edits : undefined,
    freeForm: [...names.filter((name) => name !== 'width' && name !== 'dpr'), ...(ownQuality ? ['quality'] : [])],
    fileName,
  };
}

/** imgproxy has one order, whatever that of the URL. */
function passesFor(options: Processing, outline: Outline): Pass[] {
  const { crop, gravity = centre, extend, extendRatio, padding, background, blur, sharpen, pixelate = 0 } = options;
  const picture = new PassList(outline);
  picture.turn(options.rotate ?? 0);
  if (options.flipX) picture.mirror('horizontal');
  if (options.flipY) picture.mirror('vertical');
  if (crop) {
    const side = (length: number, room: number): number =>
      length > 0 && length < 1 ? whole(length * room) : Math.floor(length);
    const size = { width: side(crop.width, picture.size.width), height: side(crop.height, picture.size.height) };
    keep(picture, size, crop.gravity ?? gravity, 1);
  }

  const { scaled, kept, target, dpr } = sizesOf(picture.size, options);
  picture.scale(scaled);
  keep(picture, kept, gravity, dpr);
  const shape = target.width && target.height ? target.width / target.height : undefined;
  const { width, height } = picture.size;
  if (blur) picture.apply('blur', Math.max(0.3, blur));
  if (sharpen) picture.apply('sharpen', { sigma: Math.max(0.01, sharpen) });
  if (pixelate > 1) picture.apply('pixelate', pixelate);

  if (extend) grow(picture, target, extend, dpr);
  if (extendRatio && shape)
    grow(picture, { width: Math.round(height * shape), height: Math.round(width / shape) }, extendRatio, dpr);
  if (padding) {
    const [left = 0, top = 0, right = 0, bottom = 0] = [padding.left, padding.top, padding.right, padding.bottom].map(
      (side) => rounded(side * dpr),
    );
    picture.frame({
      left: 0 - left,
      top: 0 - top,
      width: picture.size.width + left + right,
      height: picture.size.height + top + bottom,
    });
  }
  if (background) picture.apply('background', background);
  return picture.passes();
}

function keep(picture: PassList, wanted: Size, placement: Placement, dpr: number): void {
  const size = within({ width: wanted.width || Infinity, height: wanted.height || Infinity }, picture.size);
  if (placement.at === 'smart') picture.seek(size, 'attention');
  else picture.frame({ ...positionOf(picture.size, size, placement, dpr), ...size });
}

function grow(picture: PassList, wanted: Size, placement: Placement, dpr: number): void {
  const canvas = {
    width: Math.max(wanted.width, picture.size.width),
    height: Math.max(wanted.height, picture.size.height),
  };
  const { left, top } = positionOf(canvas, picture.size, placement, dpr);
  picture.frame({ left: 0 - left, top: 0 - top, ...canvas });
}
