import type { Outline } from '#delivery';
import type { Gravity, Pass } from '#imaging';
import { areaOf } from '#imaging/types';
import { BadInput, type Size } from '#platform';
import { middleOf, PassList, unionOf } from '../passes.js';
import { unsupported } from '../unsupported.js';
import { boxOf, clamped, scaledBy, toCover, toFit, whole, within } from '../values.js';
import { pairsFrom, type Wishes } from '../wishes.js';
import { readParameters, type ImgixParameters } from './parameters.js';

const compressedQuality = 45;
const usualQuality = 75;
/** imgix does not publish what its `blur` means, so this is an estimate. */
const blurPerSigma = 8;

/** imgix's parameters, as ours and as passes. */
export function translateImgix(given: [string, string][]): Wishes {
  const { auto = [], fm, q, cs, page, dl, expires, lossless, ...edits } = readParameters(given);
  const { trim, frame, fit, 'max-w': maxWidth, 'max-h': maxHeight } = edits;
  if ((maxWidth ?? maxHeight) && fit !== 'crop') throw unsupported(maxWidth ? 'max-w' : 'max-h', 'without fit=crop');
  const faces = fit === 'facearea' || edits.crop?.includes('faces') ? 'needed' : undefined;
  const hasEdits = Object.keys(edits).length > 0;
  const fmt = auto.length > 0 && (auto.includes('format') || !fm) ? 'auto' : fm;
  const quality = q ?? (auto.includes('compress') ? compressedQuality : undefined);
  const usual = hasEdits || fmt ? usualQuality : undefined;
  // Our AVIF is larger at the same number, so a format that the browser chooses gets each format's match.
  const isMatched = quality === undefined && (fmt === 'auto' || fmt === 'avif');
  return {
    pairs: pairsFrom({
      fmt,
      q: isMatched ? 'auto' : quality === undefined ? usual : Math.max(1, Math.round(quality)),
      page,
      download: dl === undefined ? undefined : true,
      exp: expires,
    }),
    edits: hasEdits
      ? {
          key: JSON.stringify(['imgix', edits]),
          overlays: [],
          faces,
          trim: trim && { threshold: 12, colour: '#ffffffff' },
          isStill: frame && true,
          passesFor: (outline) => passesFor(edits, outline),
        }
      : undefined,
    freeForm: [...Object.keys(edits).filter((key) => key !== 'w' && key !== 'dpr'), ...(q === undefined ? [] : ['q'])],
    fileName: dl || undefined,
  };
}

function passesFor(parameters: ImgixParameters, outline: Outline): Pass[] {
  const { flip = '', orient, pad = 0, bg, mask } = parameters;
  const picture = new PassList(outline);
  const dpr = parameters.dpr || 1;
  const inset = Math.round(pad * dpr);
  cutRect(picture, parameters);
  if (orient) picture.turn(Number(orient));
  if (flip.includes('h')) picture.mirror('horizontal');
  if (flip.includes('v')) picture.mirror('vertical');
  const canvas = resize(picture, parameters, dpr, inset);
  adjust(picture, parameters);
  const { width, height } = picture.size;
  if (canvas && (canvas.width > width || canvas.height > height)) {
    picture.pad({ width: Math.max(canvas.width, width), height: Math.max(canvas.height, height) }, 'center');
    const fill = parameters['fill-color'] ?? (bg || outline.alpha ? undefined : '#ffffffff');
    if (fill) picture.apply('background', fill);
  }
  if (inset > 0)
    picture.pad({ width: picture.size.width + 2 * inset, height: picture.size.height + 2 * inset }, 'center');
  const corners =
    mask === 'ellipse' ? 'max' : (parameters['corner-radius'] ?? Math.min(width, height) / 10 / dpr) * dpr;
  if (bg && !bg.endsWith('00')) picture.apply('background', bg);
  if (mask && corners) picture.apply('corners', corners);
  return picture.passes();
}

/** Up to 1, a length is a share of the picture's side. */
const pixelsOf = (length: number, side: number): number => (length <= 1 ? length * side : length);

function cutRect(picture: PassList, { rect }: ImgixParameters): void {
  if (!rect) return;
  const { size } = picture;
  const width = whole(rect.width < 1 ? rect.width * size.width : rect.width);
  const height = whole(rect.height < 1 ? rect.height * size.height : rect.height);
  const start = (at: typeof rect.x, side: number, length: number): number =>
    Math.round(typeof at === 'number' ? at * (at < 1 ? side : 1) : at.room * (side - length));
  picture.frame(
    areaOf(size, [{ left: start(rect.x, size.width, width), top: start(rect.y, size.height, height), width, height }]),
  );
}

/** Gives the canvas, for the modes that pad. */
function resize(picture: PassList, parameters: ImgixParameters, dpr: number, inset: number): Size | undefined {
  const { w, h, fit = 'clip', 'max-w': maxWidth = Infinity, 'max-h': maxHeight = Infinity } = parameters;
  const { size } = picture;
  const ratio = fit === 'crop' ? parameters.ar : undefined;
  const inner = (length: number | undefined, side: number): number | undefined => {
    const pixels = length ? pixelsOf(length, side) * dpr - 2 * inset : undefined;
    if (pixels !== undefined && pixels <= 0) throw new BadInput('pad leaves nothing of the picture');
    return pixels;
  };
  const width = inner(w, size.width);
  // With a ratio, the width decides.
  const height = ratio && width ? undefined : inner(h, size.height);
  const wanted = boxOf(size, { width, height }, ratio);
  const box = within(wanted, { width: whole(maxWidth * dpr), height: whole(maxHeight * dpr) });
  const isBoxed = Boolean(ratio ?? (width && height)) || box.width < wanted.width || box.height < wanted.height;
  const alone = height ? box.height / size.height : box.width / size.width;
  const fitting = isBoxed ? toFit(size, box) : alone;

  if (fit === 'scale') picture.scale(box);
  else if (fit === 'crop' || fit === 'min' || fit === 'facearea') cover(picture, parameters, box, isBoxed);
  else picture.scale(scaledBy(size, Math.min(fitting, fit === 'max' || fit === 'fillmax' ? 1 : Infinity)));
  return fit === 'fill' || fit === 'fillmax' ? box : undefined;
}

function cover(picture: PassList, parameters: ImgixParameters, wanted: Size, isBoxed: boolean): void {
  const { fit, crop = [], facepad = 1, 'fp-x': x = 0.5, 'fp-y': y = 0.5, 'fp-z': zoom = 1 } = parameters;
  const { size, faces = [] } = picture;
  const box = fit === 'min' ? scaledBy(wanted, Math.min(1, toFit(wanted, size))) : wanted;
  const hasPoint = crop.includes('focalpoint') && !(crop[0] === 'faces' && faces.length > 0);
  const most = toFit(box, size);
  if (fit === 'facearea' && faces.length > 0) {
    const area = unionOf(faces);
    picture.crop(within(scaledBy(box, Math.min(most, facepad * toCover(box, area))), size), middleOf(area));
    return picture.scale(box);
  }
  if (hasPoint && zoom > 1) {
    picture.crop(within(scaledBy(box, most / zoom), size), { left: x * size.width, top: y * size.height });
    return picture.scale(box);
  }
  if (!isBoxed) return picture.scale(box);
  picture.scale(scaledBy(size, toCover(size, box)));
  const kept = within(box, picture.size);
  const seeksFaces = fit === 'facearea' || crop.includes('faces');
  if (hasPoint) picture.crop(kept, { left: x * picture.size.width, top: y * picture.size.height });
  else if (seeksFaces && picture.faces?.length) picture.crop(kept, middleOf(unionOf(picture.faces)));
  else if (crop.includes('entropy')) picture.seek(kept, 'entropy');
  else if (crop.includes('edges') || (seeksFaces && !picture.faces)) picture.seek(kept, 'attention');
  else picture.crop(kept, gravityOf(crop));
}

function gravityOf(crop: string[]): Gravity {
  const vertical = crop.includes('top') ? 'north' : crop.includes('bottom') ? 'south' : '';
  const horizontal = crop.includes('left') ? 'west' : crop.includes('right') ? 'east' : '';
  return (vertical + horizontal || 'center') as Gravity;
}

function adjust(
  picture: PassList,
  { bri, con, sat, hue, sepia, invert, blur, sharp, usm, px = 0 }: ImgixParameters,
): void {
  if (bri) picture.apply('brightness', bri);
  if (con) picture.apply('contrast', con);
  if (sat) picture.apply('saturation', sat);
  if (hue) picture.apply('hue', Math.round(hue + 360) % 360);
  if (sepia) picture.apply('sepia', sepia / 100);
  if (invert) picture.apply('invert', true);
  if (blur) picture.apply('blur', clamped(blur / blurPerSigma, 0.3, 1000));
  const sharpening = Math.max(sharp ?? 0, usm ?? 0);
  if (sharpening > 0) picture.apply('sharpen', Math.ceil(sharpening));
  if (px >= 2) picture.apply('pixelate', Math.round(px));
}
