import type { Asset } from '#assets';
import {
  animationFramesPerSecond,
  evenSize,
  isProgressive,
  unedited,
  type Edits,
  type Tiles,
  type VideoRecipe,
} from '#av';
import { editsFor, type RenderRequest } from '#delivery';
import {
  anchor,
  layOut,
  overhangs,
  windowAround,
  type Picture,
  type Rectangle,
  type RenderLimits,
  type RenderPlan,
} from '#imaging';
import { BadInput, type Size } from '#platform';

export type Marks = Pick<RenderPlan, 'layers' | 'watermark'>;

/** What a URL asks of a video or a recording. */
export interface VideoPlan {
  recipe: VideoRecipe;
  marks?: Marks;
}

/** Whether it asks for the whole video as it is. */
export const isUnchanged = ({ recipe: { clip, quality, edits } }: VideoPlan): boolean =>
  (clip ?? quality ?? edits) === undefined;

const maxAnimationSeconds = 10;
const maxAnimationFrames = maxAnimationSeconds * animationFramesPerSecond;
/** What H.264's level 5.2 holds, and so what players can be counted on to decode. */
const maxFrame = { maxRenderSide: 4096, maxRenderPixels: 4096 * 2304 };
const maxTiles = 100;
const tileColumns = 10;
const maxTileSide = 640;
/** The longer side, where the URL gives no size. */
const defaultSides: Partial<Record<VideoRecipe['format'], number>> = { gif: 480, webp: 480, sprite: 160 };

function formatOf({ media = {}, format = 'auto' }: RenderRequest): VideoRecipe['format'] {
  if (media.sprite) {
    if (!/^(auto|jpeg|vtt)$/.test(media.format ?? format)) throw new BadInput('With sprite, fmt must be jpeg or vtt');
    return 'sprite';
  }
  if (format === 'gif' || format === 'webp') return format;
  if (format !== 'auto')
    throw new BadInput(`start and end make a clip, which ${format} cannot hold. Use time for one frame`);
  return media.format === 'vtt' || media.format === 'srt' ? 'mp4' : (media.format ?? 'mp4');
}

/** None for the whole. An end past the last moment is the last moment. */
export function clipOf({ media = {} }: RenderRequest, duration: number): VideoRecipe['clip'] {
  const start = media.start ?? 0;
  const end = Math.min(media.end ?? duration, duration);
  if (start > 0 && start >= duration) throw new BadInput(`start must be before the end at ${duration} s, got ${start}`);
  return start > 0 || end < duration ? { start, end } : undefined;
}

function animatedClip(request: RenderRequest, { start, end }: { start: number; end: number }): VideoRecipe['clip'] {
  const { sampling } = request.tailoring?.video ?? {};
  if (sampling && (end - start) / sampling.seconds > maxAnimationFrames + 0.001)
    throw new BadInput(`An animation has ${maxAnimationFrames} frames at most`);
  if (sampling) return { start, end };
  if (request.media?.end !== undefined && end - start > maxAnimationSeconds + 0.001)
    throw new BadInput(
      `An animation is ${maxAnimationSeconds} s at most, and start and end span ${+(end - start).toFixed(3)} s`,
    );
  return { start, end: Math.min(end, start + maxAnimationSeconds) };
}

function tilesFor(duration: number): Tiles {
  const seconds = Math.max(1, Math.ceil(duration / maxTiles));
  const count = Math.max(1, Math.ceil(duration / seconds));
  return { count, columns: Math.min(tileColumns, count), seconds };
}

function assertSupported({ moment, cutout, generative }: RenderRequest, edits: RenderRequest['edits']): void {
  const refused = Object.entries({
    trim: edits.trim,
    r: edits.corners,
    pad: edits.padding,
    border: edits.border,
    sharpen: edits.sharpen,
    tint: edits.colour?.tint,
    'This effect': edits.colour?.sepia ?? edits.colour?.invert ?? edits.colour?.colorize ?? edits.pixelate,
    Opacity: edits.opacity !== undefined,
    'This order of edits': edits.next,
    'A rot that is no multiple of 90': (edits.rotate ?? 0) % 90,
    "A layer's blend": edits.layers?.some((layer) => layer.type === 'image' && (layer.blend ?? 'over') !== 'over'),
    'Removing the background': cutout,
    'A generative edit': generative,
    time: moment.time !== undefined,
    page: (moment.page ?? 1) > 1,
  }).find(([, given]) => given);
  if (refused) throw new BadInput(`${refused[0]} is for still pictures, and this URL asks for a video`);
}

/** Where the smaller of a frame and its window lies in the larger. A video is either cropped or padded. */
function offsetOf(window: Rectangle, scaled: Size, exact: Size, output: Size): Edits['offset'] {
  const isPadded = overhangs(window, exact);
  if (isPadded && overhangs({ ...exact, left: -window.left, top: -window.top }, window))
    throw new BadInput('Padding a cropped frame is for still pictures, and this URL asks for a video');
  return {
    left: Math.min(Math.abs(window.left), Math.abs(scaled.width - output.width)),
    top: Math.min(Math.abs(window.top), Math.abs(scaled.height - output.height)),
  };
}

/** The geometry is that of a picture of the video's size. */
function frameEdits(edits: RenderRequest['edits'], size: Size, limits: RenderLimits, defaultSide?: number): Edits {
  const { region, rotate, flip, flop, window, colour, blur, background } = edits;
  const picture: Picture = { ...size, format: 'jpeg', frames: 1, alpha: false, srgb: true, plain: false, proxies: [] };
  const maxRenderSide = (edits.resize?.width ?? edits.resize?.height) ? undefined : defaultSide;
  const layout = layOut({ ...edits, format: 'jpeg' }, picture, { ...limits, ...(maxRenderSide && { maxRenderSide }) });
  const scaled = evenSize(layout.scaled);
  const output = evenSize(layout.output);
  const position = edits.resize?.position ?? 'center';
  const gravity = position === 'entropy' || position === 'attention' || position === 'face' ? 'center' : position;
  const placed = window && 'left' in window ? window : undefined;
  const isPadded = placed ? overhangs(placed, layout.scaled) : edits.resize?.fit === 'contain';
  const cropped = layout.focus ? windowAround(layout.focus, scaled, output) : anchor(scaled, output, gravity);
  const anchored = isPadded ? anchor(output, scaled, gravity) : cropped;
  const offset = placed ? offsetOf(placed, scaled, layout.scaled, output) : anchored;
  const effects = { region: region && layout.region, rotate, flip, flop, colour, blur };
  return { scaled, output, offset, ...effects, background: isPadded ? background : undefined };
}

export function planVideo(
  request: RenderRequest,
  { media, mimeType }: Pick<Asset, 'media' | 'mimeType'>,
  limits: RenderLimits,
): VideoPlan {
  const format = formatOf(request);
  if (!media) throw new BadInput(`These parameters are for videos and recordings, and this asset is ${mimeType}`);
  const { video, duration } = media;
  const asked = video ? editsFor(request, { width: video.width, height: video.height, alpha: false }) : request.edits;
  assertSupported(request, asked);
  const { sampling, ...tracks } = request.tailoring?.video ?? {};
  const part = clipOf(request, duration);
  const quality = request.quality === 'auto' ? undefined : request.quality;
  const isSound = format === 'mp3' || format === 'm4a';
  if (isSound && !media.audio) throw new BadInput(`fmt=${format} gives the sound, and this video has none`);
  if (!video || isSound) {
    if (!isProgressive(format))
      throw new BadInput('A recording has no frames: fmt must be mp3, m4a, mp4, webm, vtt or srt');
    return { recipe: { format, clip: part } };
  }

  const span = part ?? { start: 0, end: duration };
  const isAnimated = format === 'gif' || format === 'webp';
  const clip = isAnimated ? animatedClip(request, span) : part;
  const frameSeconds = sampling?.seconds ?? 1 / animationFramesPerSecond;
  const frames = isAnimated && clip ? Math.ceil((clip.end - clip.start) / frameSeconds - 1e-9) : 1;
  const frameLimits = {
    ...limits,
    maxRenderSide: Math.min(limits.maxRenderSide, format === 'sprite' ? maxTileSide : maxFrame.maxRenderSide),
    maxRenderPixels: Math.min(Math.floor(limits.maxRenderPixels / frames), maxFrame.maxRenderPixels),
  };
  const size = { width: video.width, height: video.height };
  const edits = frameEdits(asked, size, frameLimits, request.tailoring ? undefined : defaultSides[format]);
  const { layers, watermark } = asked;
  const marks = (layers ?? watermark) && { layers, watermark };
  const isUnedited = !marks && format !== 'sprite' && JSON.stringify(edits) === JSON.stringify(unedited(size));
  return {
    recipe: {
      format,
      clip,
      quality: format === 'gif' ? undefined : quality,
      edits: isUnedited ? undefined : edits,
      tiles: format === 'sprite' ? tilesFor(span.end - span.start) : undefined,
      ...(isAnimated ? sampling && { sampling } : tracks),
    },
    marks,
  };
}
