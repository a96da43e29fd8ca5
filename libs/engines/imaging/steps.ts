import type { OverlayOptions, Sharp } from 'sharp';
import type { Size } from '#platform';
import { transparent, type Canvas } from './canvas.js';
import { anchor, areaOf, insetsOf, overhangOf, overhangs, passesOf, windowAround, type Layout } from './layout.js';
import type { Picture } from './picture.js';
import type { Pass, RenderPlan } from './plan.js';

export interface Scene {
  plan: Pass;
  layout: Layout;
  /** The overlays, text and watermark, ready to lay on each frame. */
  marks: OverlayOptions[];
}

type Step = (canvas: Canvas, scene: Scene) => Promise<void>;

export const turns = ({ rotate, flip, flop }: Pass): boolean => Boolean(rotate ?? flip ?? flop);

function addsAlpha({ corners, rotate = 0, resize, padding, border, opacity }: Pass, pads: boolean): boolean {
  return (
    pads || opacity !== undefined || resize?.fit === 'contain' || Boolean(corners ?? padding ?? border ?? rotate % 90)
  );
}

export function mayHaveAlpha({ alpha }: Picture, plan: RenderPlan, layout: Layout): boolean {
  const pads = ({ plan: { window }, layout: { scaled } }: Omit<Scene, 'marks'>): boolean =>
    window !== undefined && 'left' in window && overhangs(window, scaled);
  return alpha || passesOf(plan, layout).some((pass) => addsAlpha(pass.plan, pads(pass)));
}

/** The picture has been reduced first, as turning it at full size would cost far more for the same result. */
const turn: Step = async (canvas, { plan, layout }) => {
  if (!turns(plan)) return;
  const { rotate, flip = false, flop = false, resize } = plan;
  if (rotate)
    await canvas.step((image) =>
      (rotate % 90 ? image.ensureAlpha() : image).rotate(rotate, { background: transparent }),
    );
  if (flip || flop) await canvas.step((image) => image.flip(flip).flop(flop));
  await canvas.step((image) => image.resize({ ...layout.scaled, fit: 'fill', kernel: resize?.kernel }));
};

const frame: Step = async (canvas, { plan, layout: { scaled, framed: output, frames, focus } }) => {
  const { window } = plan;
  if (window && 'left' in window) {
    const kept = areaOf(scaled, [window]);
    const crops = kept.width < scaled.width || kept.height < scaled.height;
    const extend = (image: Sharp): Sharp => image.extend({ ...overhangOf(window, scaled), background: transparent });
    if (crops) canvas.chain((image) => image.extract(kept));
    if (!overhangs(window, scaled)) return;
    // sharp reports the size of a pipeline's crop, even where it has extended that.
    if (crops) await canvas.step(extend);
    else canvas.chain(extend);
    return;
  }
  if (scaled.width === output.width && scaled.height === output.height) return;
  const position = window?.seeks ?? plan.resize?.position ?? 'center';
  const looks = position === 'entropy' || position === 'attention' || position === 'face';
  const gravity = looks ? 'center' : position;
  if (plan.resize?.fit === 'contain') {
    const { left, top } = anchor(output, scaled, gravity);
    const right = output.width - scaled.width - left;
    const bottom = output.height - scaled.height - top;
    canvas.chain((image) => image.extend({ left, top, right, bottom, background: transparent }));
  } else if (focus) {
    canvas.chain((image) => image.extract({ ...windowAround(focus, scaled, output), ...output }));
  } else if (looks && frames === 1) {
    // Frames are cropped alike, or an animation would jitter.
    await canvas.step((image) =>
      image.resize({ ...output, position: position === 'entropy' ? 'entropy' : 'attention', withoutReduction: true }),
    );
  } else {
    canvas.chain((image) => image.extract({ ...anchor(scaled, output, gravity), ...output }));
  }
};

type Matrix = Parameters<Sharp['recomb']>[0];

/** The filter of CSS. */
function sepiaMatrix(share: number): Matrix {
  const full = [
    [0.393, 0.769, 0.189],
    [0.349, 0.686, 0.168],
    [0.272, 0.534, 0.131],
  ];
  return full.map((row, y) => row.map((weight, x) => share * weight + (x === y ? 1 - share : 0))) as Matrix;
}

const colour: Step = async (canvas, { plan }) => {
  if (!plan.colour) return;
  const { brightness = 0, contrast = 0, saturation = 0, hue = 0, tint, sepia, invert, colorize } = plan.colour;
  const gain = 1 + contrast / 100;
  const light = 1 + brightness / 100;
  // Brightness scales the samples, and contrast stretches them about the middle grey.
  if (brightness || contrast) await canvas.step((image) => image.linear(light * gain, 128 * (1 - gain)));
  if (saturation || hue) await canvas.step((image) => image.modulate({ saturation: 1 + saturation / 100, hue }));
  if (tint) await canvas.step((image) => image.tint(tint));
  if (sepia) await canvas.step((image) => image.recomb(sepiaMatrix(sepia)));
  if (invert) await canvas.step((image) => image.negate({ alpha: false }));
  if (colorize) {
    const levels = [...Buffer.from(colorize.colour.slice(1, 7), 'hex')];
    const kept = levels.map(() => 1 - colorize.share);
    const added = levels.map((level) => level * colorize.share);
    await canvas.step((image) => image.linear(kept, added));
  }
};

const blur: Step = async (canvas, { plan: { blur: sigma }, layout: { framed: output } }) => {
  if (!sigma) return;
  // The cost grows with the radius, and a wide blur of a smaller picture looks the same.
  const shrink = Math.min(1, 12 / sigma);
  if (shrink === 1)
    return canvas.step((image) =>
      image.blur({ sigma, precision: sigma < 1 ? 'float' : 'integer', minAmplitude: 0.05 }),
    );
  const small = { width: Math.ceil(output.width * shrink), height: Math.ceil(output.height * shrink) };
  await canvas.step((image) => image.resize({ ...small, fit: 'fill' }).blur({ sigma: 12, minAmplitude: 0.05 }));
  await canvas.step((image) => image.resize({ ...output, fit: 'fill', kernel: 'cubic' }));
};

const sharpen: Step = async (canvas, { plan }) => {
  if (!plan.sharpen) return;
  if (typeof plan.sharpen === 'object') {
    const { sigma } = plan.sharpen;
    return canvas.step((image) => image.sharpen({ sigma, m1: 0, m2: 3 }));
  }
  const amount = plan.sharpen / 100;
  // Edges get more than flat areas do, where it would only bring out noise.
  await canvas.step((image) => image.sharpen({ sigma: 1, m1: amount, m2: 4 * amount }));
};

const pixelate: Step = async (canvas, { plan, layout: { framed } }) => {
  if (!plan.pixelate) return;
  const { pixelate: side } = plan;
  const blocks = { width: Math.ceil(framed.width / side), height: Math.ceil(framed.height / side) };
  // The blocks begin at the top left, and the last of each row and column is cut short.
  const reach = (name: keyof Size): number => blocks[name] * Math.min(side, framed[name]);
  const whole = { left: 0, top: 0, width: reach('width'), height: reach('height') };
  await canvas.step((image) => image.extend({ ...overhangOf(whole, framed), extendWith: 'mirror' }));
  await canvas.step((image) => image.resize({ ...blocks, fit: 'fill', kernel: 'linear' }));
  await canvas.step((image) =>
    image.resize(whole.width, whole.height, { fit: 'fill', kernel: 'nearest' }).extract({ ...whole, ...framed }),
  );
};

const fade: Step = async (canvas, { plan: { opacity: alpha }, layout: { framed } }) => {
  if (alpha === undefined) return;
  const veil = { ...framed, channels: 4, background: { r: 0, g: 0, b: 0, alpha } } as const;
  await canvas.step((image) => image.composite([{ input: { create: veil }, blend: 'dest-in' }]));
};

const pad: Step = async (canvas, { plan }) => {
  if (plan.padding ?? plan.border)
    await canvas.step((image) => image.ensureAlpha().extend({ ...insetsOf(plan), background: transparent }));
};

const background: Step = async (canvas, { plan: { background: colour }, layout }) => {
  if (!colour) return;
  if (colour.endsWith('ff')) return canvas.step((image) => image.flatten({ background: colour }));
  await canvas.step((image) =>
    image.composite([{ input: { create: { ...layout.output, channels: 4, background: colour } }, blend: 'dest-over' }]),
  );
};

const overlay: Step = async (canvas, { marks }) => {
  if (marks.length > 0) await canvas.step((image) => image.composite(marks));
};

/** An SVG rectangle that lies `inset` inside the edges, and follows the rounded corners. */
function outline({ width, height }: Size, radius: number | 'max', inset: number, paint: string): string {
  const [rx = 0, ry = rx] = radius === 'max' ? [width / 2, height / 2] : [Math.min(radius, width / 2, height / 2)];
  const box = `x="${inset}" y="${inset}" width="${width - 2 * inset}" height="${height - 2 * inset}"`;
  return `<rect ${box} rx="${Math.max(0, rx - inset)}" ry="${Math.max(0, ry - inset)}" fill="${paint}"/>`;
}

const drawing = ({ width, height }: Size, shapes: string): Buffer =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes}</svg>`);

/** Its outer corners are left square, for the next step to round. */
const border: Step = async (canvas, { plan, layout: { output } }) => {
  if (!plan.border) return;
  const ring = outline(output, 0, 0, 'white') + outline(output, plan.corners ?? 0, plan.border.width, 'black');
  const shapes = `<mask id="ring">${ring}</mask><g mask="url(#ring)">${outline(output, 0, 0, plan.border.colour)}</g>`;
  await canvas.step((image) => image.composite([{ input: drawing(output, shapes) }]));
};

const corners: Step = async (canvas, { plan, layout: { output } }) => {
  if (!plan.corners) return;
  const mask = drawing(output, outline(output, plan.corners, 0, 'black'));
  await canvas.step((image) => image.composite([{ input: mask, blend: 'dest-in' }]));
};

/** What follows cutting out the region and scaling it, in order. Each does nothing unless the plan asks for it. */
export const steps: Step[] = [
  turn,
  frame,
  colour,
  blur,
  sharpen,
  pixelate,
  fade,
  pad,
  background,
  overlay,
  border,
  corners,
];
