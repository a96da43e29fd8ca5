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
import type { RenderRequest } from '#delivery';
import { anchor, layOut, windowAround, type Picture, type RenderLimits, type RenderPlan } from '#imaging';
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

function assertSupported({ edits, moment, cutout, generative }: RenderRequest): void {
  const refused = Object.entries({
    trim: edits.trim,
    r: edits.corners,
    pad: edits.padding,
    border: edits.border,
    sharpen: edits.sharpen,
    tint: edits.colour?.tint,
    'A rot that is no multiple of 90': (edits.rotate ?? 0) % 90,
    "A layer's blend": edits.layers?.some((layer) => layer.type === 'image' && (layer.blend ?? 'over') !== 'over'),
    'Removing the background': cutout,
    'A generative edit': generative,
    time: moment.time !== undefined,
    page: (moment.page ?? 1) > 1,
  }).find(([, given]) => given);
  if (refused) throw new BadInput(`${refused[0]} is for still pictures, and this URL asks for a video`);
}

/** The geometry is that of a picture of the video's size. */
function editsFor({ edits }: RenderRequest, size: Size, limits: RenderLimits, defaultSide?: number): Edits {
  const { region, rotate, flip, flop, colour, blur, background } = edits;
  const picture: Picture = { ...size, format: 'jpeg', frames: 1, alpha: false, srgb: true, plain: false, proxies: [] };
  const maxRenderSide = (edits.resize?.width ?? edits.resize?.height) ? undefined : defaultSide;
  const layout = layOut({ ...edits, format: 'jpeg' }, picture, { ...limits, ...(maxRenderSide && { maxRenderSide }) });
  const scaled = evenSize(layout.scaled);
  const output = evenSize(layout.output);
  const position = edits.resize?.position ?? 'center';
  const gravity = position === 'entropy' || position === 'attention' || position === 'face' ? 'center' : position;
  const isPadded = edits.resize?.fit === 'contain';
  const cropped = layout.focus ? windowAround(layout.focus, scaled, output) : anchor(scaled, output, gravity);
  const offset = isPadded ? anchor(output, scaled, gravity) : cropped;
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
  assertSupported(request);
  const { video, duration } = media;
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
  const frames = isAnimated && clip ? Math.ceil((clip.end - clip.start) * animationFramesPerSecond) : 1;
  const frameLimits = {
    ...limits,
    maxRenderSide: Math.min(limits.maxRenderSide, format === 'sprite' ? maxTileSide : maxFrame.maxRenderSide),
    maxRenderPixels: Math.min(Math.floor(limits.maxRenderPixels / frames), maxFrame.maxRenderPixels),
  };
  const size = { width: video.width, height: video.height };
  const edits = editsFor(request, size, frameLimits, defaultSides[format]);
  const { layers, watermark } = request.edits;
  const marks = (layers ?? watermark) && { layers, watermark };
  const isUnedited = !marks && format !== 'sprite' && JSON.stringify(edits) === JSON.stringify(unedited(size));
  return {
    recipe: {
      format,
      clip,
      quality: format === 'gif' ? undefined : quality,
      edits: isUnedited ? undefined : edits,
      tiles: format === 'sprite' ? tilesFor(span.end - span.start) : undefined,
    },
    marks,
  };
}
