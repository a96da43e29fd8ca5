import { BadInput, type Settings, type Size } from '#platform';
import type { Picture, Rectangle } from './picture.js';
import type { Gravity, Pass, Point, RenderPlan, Resize, Sides } from './plan.js';

export type RenderLimits = Pick<Settings, 'maxRenderSide' | 'maxRenderPixels' | 'maxRenderSeconds'>;

/** The geometry of a render, worked out before anything is decoded. */
export interface Layout {
  /** The part of the picture that is used, in its own pixels. */
  region: Rectangle;
  /** The size of that part once it is turned and resized. */
  scaled: Size;
  /** `scaled` is cropped or padded to this. */
  framed: Size;
  /** `framed`, with the padding and the border. */
  output: Size;
  /** Output pixels for each pixel of the picture. */
  scale: number;
  frames: number;
  /** Where the plan's focus lies in `scaled`. */
  focus?: { x: number; y: number };
  /** Of the plan's further passes. */
  next?: Layout[];
}

/** WebP and AVIF can hold no more, whatever the deployment allows. */
const formatSides: Partial<Record<RenderPlan['format'], number>> = { webp: 16_383, avif: 16_384 };

const whole = (length: number): number => Math.max(1, Math.round(length));

/** `content` is what is left after trimming, where the plan trims. */
export function layOut(plan: RenderPlan, picture: Picture, limits: RenderLimits, content?: Rectangle): Layout {
  const first = layOutPass(plan, picture, limits, content);
  if (!plan.next) return first;
  const next: Layout[] = [];
  for (const pass of plan.next) {
    const { output } = next.at(-1) ?? first;
    next.push(layOutPass({ ...pass, format: plan.format, next: [] }, { ...picture, ...output }, limits));
  }
  return { ...first, next };
}

/** Each pass of a plan, with its geometry. */
export function passesOf(plan: RenderPlan, layout: Layout): { plan: Pass; layout: Layout }[] {
  const further = (layout.next ?? []).map((own, index) => ({ plan: plan.next?.[index] ?? {}, layout: own }));
  return [{ plan, layout }, ...further];
}

function layOutPass(plan: RenderPlan, picture: Picture, limits: RenderLimits, content?: Rectangle): Layout {
  const region = areaOf(picture, [content, plan.region]);
  const turned = boundsAfterTurning(region, plan.rotate);
  const frames = plan.format === 'webp' || plan.format === 'gif' ? picture.frames : 1;
  const maxSide = Math.min(limits.maxRenderSide, formatSides[plan.format] ?? 65_500);
  const maxPixels = limits.maxRenderPixels / frames;
  const excess = ({ width, height }: Size): number =>
    Math.max(width / maxSide, height / maxSide, Math.sqrt((width * height) / maxPixels));

  const resize = plan.resize ?? {};
  const insets = insetsOf(plan);
  const around = { width: insets.left + insets.right, height: insets.top + insets.bottom };
  const withInsets = ({ width, height }: Size): Size => ({
    width: width + around.width,
    height: height + around.height,
  });
  let { scaled, output: framed } = fit(turned, lessInsets(resize, around));
  if (plan.window) framed = { width: plan.window.width, height: plan.window.height };
  let output = withInsets(framed);
  if (excess(output) > 1) {
    // With one side given, the other follows from the picture, and so does the number of frames.
    const { width = resize.height ?? 0, height = width } = resize;
    const isFixed =
      (plan.window ?? plan.next) !== undefined ||
      around.width + around.height > 0 ||
      (resize.width && resize.height) ||
      Math.max(width, height) > Math.min(maxSide, Math.sqrt(limits.maxRenderPixels));
    if (isFixed) {
      const size = `${output.width} × ${output.height}${frames > 1 ? ` × ${frames} frames` : ''}`;
      throw new BadInput(
        `w and h give a render of ${size}, past the limit of ${maxSide} px a side and ${limits.maxRenderPixels / 1e6} megapixels`,
      );
    }
    // Nobody asked for this size, so a panorama, a long screenshot or a long animation is fitted and not refused.
    const shrink = (size: Size): Size => ({
      width: Math.max(1, Math.floor(size.width / excess(output))),
      height: Math.max(1, Math.floor(size.height / excess(output))),
    });
    scaled = shrink(scaled);
    framed = shrink(framed);
    output = framed;
  }
  if (scaled.width * scaled.height > 4 * maxPixels) {
    throw new BadInput(
      `w and h would enlarge the picture to ${scaled.width} × ${scaled.height} before cropping, past the limit of ${(4 * limits.maxRenderPixels) / 1e6} megapixels`,
    );
  }
  const focus = resize.focus && follow(resize.focus, plan, picture, region, scaled);
  const scale = Math.max(scaled.width / turned.width, scaled.height / turned.height);
  return { region, scaled, framed, output, frames, focus, scale };
}

/** The padding and the border together. */
export function insetsOf({ padding, border }: Pass): Sides {
  const side = (name: keyof Sides): number => (padding?.[name] ?? 0) + (border?.width ?? 0);
  return { top: side('top'), right: side('right'), bottom: side('bottom'), left: side('left') };
}

/** How far a window reaches past each edge of a picture. */
export function overhangOf(window: Rectangle, { width, height }: Size): Sides {
  return {
    top: Math.max(0, -window.top),
    right: Math.max(0, window.left + window.width - width),
    bottom: Math.max(0, window.top + window.height - height),
    left: Math.max(0, -window.left),
  };
}

export const overhangs = (window: Rectangle, picture: Size): boolean =>
  Object.values(overhangOf(window, picture)).some(Boolean);

function lessInsets(resize: Resize, around: Size): Resize {
  const inner = (side: keyof Size): number | undefined => {
    const length = resize[side];
    if (length && length <= around[side])
      throw new BadInput(`pad and border take ${around[side]} px, and leave nothing of a ${side} of ${length}`);
    return length && length - around[side];
  };
  return { ...resize, width: inner('width'), height: inner('height') };
}

/** Where `inner` goes within `outer`, for its middle to be as near to the point as it can. */
export function windowAround(
  { x, y }: { x: number; y: number },
  outer: Size,
  inner: Size,
): { left: number; top: number } {
  const start = (centre: number, length: number, room: number): number =>
    Math.round(Math.max(0, Math.min(room - length, centre - length / 2)));
  return { left: start(x, inner.width, outer.width), top: start(y, inner.height, outer.height) };
}

/** Takes a point of the picture through the crop, the turn, the mirrors and the scaling. */
function follow(
  { x, y }: Point,
  { rotate = 0, flip, flop }: RenderPlan,
  picture: Size,
  region: Rectangle,
  scaled: Size,
): { x: number; y: number } {
  const u = x * picture.width - region.left - region.width / 2;
  const v = y * picture.height - region.top - region.height / 2;
  const cos = Math.cos((rotate * Math.PI) / 180);
  const sin = Math.sin((rotate * Math.PI) / 180);
  const turned = boundsAfterTurning(region, rotate);
  return {
    x: scaled.width * (0.5 + ((flop ? -1 : 1) * (u * cos - v * sin)) / turned.width),
    y: scaled.height * (0.5 + ((flip ? -1 : 1) * (u * sin + v * cos)) / turned.height),
  };
}

/** The part of the picture that lies in all of these. */
export function areaOf({ width, height }: Size, parts: (Rectangle | undefined)[]): Rectangle {
  const whole = { left: 0, top: 0, width, height };
  return parts.reduce<Rectangle>((area, other) => (other ? overlap(area, other, { width, height }) : area), whole);
}

function overlap(a: Rectangle, b: Rectangle, picture: Size): Rectangle {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const width = Math.min(a.left + a.width, b.left + b.width) - left;
  const height = Math.min(a.top + a.height, b.top + b.height) - top;
  if (width < 1 || height < 1)
    throw new BadInput(`crop lies outside the picture, which is ${picture.width} × ${picture.height}`);
  return { left, top, width, height };
}

export function boundsAfterTurning({ width, height }: Size, degrees = 0): Size {
  const cos = Math.abs(Math.cos((degrees * Math.PI) / 180));
  const sin = Math.abs(Math.sin((degrees * Math.PI) / 180));
  return { width: whole(width * cos + height * sin), height: whole(width * sin + height * cos) };
}

function fit(
  source: Size,
  { width, height, aspect, fit: mode, noEnlarge, noReduce }: Resize,
): Pick<Layout, 'scaled' | 'output'> {
  if (aspect) {
    const pick = mode === 'contain' ? Math.max : Math.min;
    const output = {
      width: whole(pick(source.width, source.height * aspect)),
      height: whole(pick(source.height, source.width / aspect)),
    };
    return { scaled: mode === 'fill' ? output : source, output };
  }
  const bound = (scale: number): number => Math.min(noEnlarge ? 1 : Infinity, Math.max(noReduce ? 1 : 0, scale));
  const by = (x: number, y = x): Size => ({
    width: whole(source.width * bound(x)),
    height: whole(source.height * bound(y)),
  });
  if (!width || !height) {
    const scaled = by(width ? width / source.width : height ? height / source.height : 1);
    return { scaled, output: scaled };
  }
  const x = width / source.width;
  const y = height / source.height;
  const scaled =
    mode === 'fill' ? by(x, y) : by(mode === 'inside' || mode === 'contain' ? Math.min(x, y) : Math.max(x, y));
  if (mode === 'contain')
    return { scaled, output: { width: Math.max(width, scaled.width), height: Math.max(height, scaled.height) } };
  if (mode) return { scaled, output: scaled };
  // A picture that may not grow to cover the box still gives the box's shape.
  const shortfall = Math.min(1, scaled.width / width, scaled.height / height);
  return { scaled, output: { width: whole(width * shortfall), height: whole(height * shortfall) } };
}

/** Where `inner` goes within `outer`. Offsets count inwards from the edges that the gravity names. */
export function anchor(outer: Size, inner: Size, gravity: Gravity, x = 0, y = 0): { left: number; top: number } {
  const along = (room: number, start: boolean, end: boolean, offset: number): number =>
    Math.round(start ? offset : end ? room - offset : room / 2 + offset);
  return {
    left: along(outer.width - inner.width, gravity.endsWith('west'), gravity.endsWith('east'), x),
    top: along(outer.height - inner.height, gravity.startsWith('north'), gravity.startsWith('south'), y),
  };
}
