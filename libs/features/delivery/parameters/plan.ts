import type { Format, Picture, Rectangle, RenderPlan } from '#imaging';
import type { Size } from '#platform';
import type { RenderRequest } from './request.js';

const webFormats: Format[] = ['jpeg', 'png', 'webp', 'avif', 'gif'];
const defaultQuality = 85;
/** From here on, halved colour would be the largest loss. libvips draws the line at the same place. */
const fullChromaQuality = 90;
/** Each has about the SSIM of JPEG at 80, on photos of 600 px. */
export const autoQuality = { jpeg: 80, webp: 83, avif: 65 };

/** The modern formats that an Accept header names. A wildcard promises nothing. */
export function acceptedFormats(accept = ''): Format[] {
  const named = (['avif', 'webp'] as const).filter((format) => accept.includes(format));
  return named.filter((format) => new RegExp(`image/${format}(?![\\w+]|\\s*;\\s*q=0(\\.0*)?\\s*(,|$))`).test(accept));
}

function formatFor({ format }: RenderRequest, picture: Picture, accepted: Format[]): Format {
  if (format && format !== 'auto') return format;
  const animated = picture.frames > 1;
  const modern = format && accepted.find((candidate) => !animated || candidate === 'webp');
  // With `auto`, the client has just declined WebP and AVIF.
  const own = webFormats.find((candidate) => candidate === picture.format && !(format && /webp|avif/.test(candidate)));
  // Our AVIF holds one frame.
  if (animated && own === 'avif') return 'webp';
  return modern ?? own ?? (animated ? 'gif' : picture.alpha ? 'png' : 'jpeg');
}

/** Less those that are far smaller than the largest, such as passers-by. */
const mainFaces = (faces: Rectangle[]): Rectangle[] =>
  faces.filter(({ width }) => width >= Math.max(...faces.map((face) => face.width)) / 3);

/** The middle of the main faces. */
function focusOf(faces: Rectangle[]): { x: number; y: number } {
  const main = mainFaces(faces);
  const middle = (edges: number[]): number => Math.round(500 * (Math.min(...edges) + Math.max(...edges))) / 1000;
  return {
    x: middle(main.flatMap(({ left, width }) => [left, left + width])),
    y: middle(main.flatMap(({ top, height }) => [top, top + height])),
  };
}

export const seeksFaces = ({ edits: { resize }, tailoring }: RenderRequest): boolean =>
  tailoring?.faces !== undefined || resize?.position === 'face' || resize?.position === 'attention';

/** What has been found in a picture. */
export interface Findings {
  /** In fractions of the picture. */
  faces?: Rectangle[];
  credit?: RenderPlan['credit'];
  /** What trimming leaves of it. */
  content?: Rectangle;
}

/** A request's edits, as they apply to one picture. */
export function editsFor(
  request: RenderRequest,
  picture: Size & Pick<Picture, 'alpha'>,
  { faces, content }: Findings = {},
): RenderRequest['edits'] {
  const { edits, tailoring } = request;
  if (!tailoring) {
    const { resize } = edits;
    return resize && seeksFaces(request) && faces?.length
      ? { ...edits, resize: { ...resize, focus: focusOf(faces) } }
      : edits;
  }
  const { left, top, width, height } = content ?? { left: 0, top: 0, width: picture.width, height: picture.height };
  const inPixels = (face: Rectangle): Rectangle => ({
    left: face.left * picture.width - left,
    top: face.top * picture.height - top,
    width: face.width * picture.width,
    height: face.height * picture.height,
  });
  const outline = { width, height, alpha: picture.alpha, faces: faces && mainFaces(faces).map(inPixels) };
  const [first = {}, ...next] = tailoring.passesFor(outline);
  const { region } = first;
  return {
    ...(tailoring.trim && { trim: tailoring.trim }),
    ...first,
    ...(region && { region: { ...region, left: region.left + left, top: region.top + top } }),
    ...(next.length > 0 && { next }),
  };
}

export function planFor(
  request: RenderRequest,
  picture: Picture,
  accepted: Format[],
  findings: Findings = {},
): RenderPlan {
  const { credit } = findings;
  const format = formatFor(request, picture, accepted);
  return {
    ...editsFor(request, picture, findings),
    format,
    ...(format !== 'png' &&
      format !== 'gif' && {
        quality: request.quality === 'auto' ? autoQuality[format] : (request.quality ?? defaultQuality),
        ...(Number(request.quality) >= fullChromaQuality && { fullChroma: true }),
      }),
    ...(request.keepsCopyright && credit && { credit }),
  };
}

/** Whether the stored file is itself the render. One with EXIF never is, as it may say where it was taken. */
export function passesThrough(request: RenderRequest, plan: RenderPlan, picture: Picture): boolean {
  const { format, quality, fullChroma, credit, ...edits } = plan;
  const asksForChange = request.force || Boolean(request.quality) || Object.keys(edits).length > 0;
  return picture.plain && format === picture.format && !asksForChange;
}

/** For a file that is no picture: whether the request is for the file itself. */
export function asksNothing({ edits, tailoring, format = 'auto', moment }: RenderRequest): boolean {
  return (
    Object.keys(edits).length === 0 && !tailoring && format === 'auto' && (moment.page ?? moment.time) === undefined
  );
}
