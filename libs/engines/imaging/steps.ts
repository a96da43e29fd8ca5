import type { OverlayOptions } from 'sharp';
import type { Size } from '#platform';
import { transparent, type Canvas } from './canvas.js';
import { anchor, insetsOf, windowAround, type Layout } from './layout.js';
import type { Picture } from './picture.js';
import type { RenderPlan } from './plan.js';

export interface Scene {
  plan: RenderPlan;
  layout: Layout;
  /** The overlays, text and watermark, ready to lay on each frame. */
  marks: OverlayOptions[];
}

type Step = (canvas: Canvas, scene: Scene) => Promise<void>;

export const turns = ({ rotate, flip, flop }: RenderPlan): boolean => Boolean(rotate ?? flip ?? flop);

export const mayHaveAlpha = (
  { alpha }: Picture,
  { corners, rotate = 0, resize, padding, border }: RenderPlan,
): boolean => alpha || Boolean(corners ?? padding ?? border ?? rotate % 90) || resize?.fit === 'contain';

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
  if (scaled.width === output.width && scaled.height === output.height) return;
  const position = plan.resize?.position ?? 'center';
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

const colour: Step = async (canvas, { plan }) => {
  if (!plan.colour) return;
  const { brightness = 0, contrast = 0, saturation = 0, hue = 0, tint } = plan.colour;
  const gain = 1 + contrast / 100;
  const light = 1 + brightness / 100;
  // Brightness scales the samples, and contrast stretches them about the middle grey.
  if (brightness || contrast) await canvas.step((image) => image.linear(light * gain, 128 * (1 - gain)));
  if (saturation || hue) await canvas.step((image) => image.modulate({ saturation: 1 + saturation / 100, hue }));
  if (tint) await canvas.step((image) => image.tint(tint));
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
  const amount = plan.sharpen / 100;
  // Edges get more than flat areas do, where it would only bring out noise.
  await canvas.step((image) => image.sharpen({ sigma: 1, m1: amount, m2: 4 * amount }));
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
export const steps: Step[] = [turn, frame, colour, blur, sharpen, pad, background, overlay, border, corners];
