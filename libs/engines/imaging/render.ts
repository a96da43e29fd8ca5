import sharp, { type Sharp } from 'sharp';
import type { Size } from '#platform';
import { Canvas } from './canvas.js';
import { composeMarks } from './compose/marks.js';
import { withCredit } from './credit.js';
import { decoding, open } from './decode.js';
import type { Layout, RenderLimits } from './layout.js';
import type { Picture, Pixels, Rectangle, Source } from './picture.js';
import { fromPixels, isPixels, toPixels } from './pixels.js';
import type { RenderPlan } from './plan.js';
import { mayHaveAlpha, steps, turns, type Scene } from './steps.js';

export interface RenderInput {
  picture: Picture;
  /** The loaded original, or a proxy or its pixels. */
  source: Source | Pixels;
  /** Its size, if it is a proxy that is not decoded. */
  proxy?: Size;
  /** The pictures that the plan's layers and watermark name. */
  images: Map<string, Pixels>;
}

export function render(input: RenderInput, plan: RenderPlan, layout: Layout, limits: RenderLimits): Promise<Buffer> {
  const deadline = Date.now() + limits.maxRenderSeconds * 1000;
  const draw = layout.frames > 1 ? animation : still;
  const composed = composeMarks(plan, layout.output, input.images);
  return decoding(composed.then((marks) => draw(input, { plan, layout, marks }, deadline)));
}

async function still(input: RenderInput, scene: Scene, deadline: number): Promise<Buffer> {
  const { plan, marks } = scene;
  const canvas = new Canvas(scaledRegion(input, scene), deadline);
  for (const step of steps) await step(canvas, scene);
  const opaque = !mayHaveAlpha(input.picture, plan);
  if (plan.format === 'jpeg' && !opaque) {
    await canvas.step((image) =>
      image.flatten({ background: plan.background?.endsWith('ff') ? plan.background : 'white' }),
    );
  } else if (opaque && marks.length > 0) {
    canvas.chain((image) => image.removeAlpha());
  }
  return encode(canvas.finish(), plan).toBuffer();
}

/** All frames are scaled together, then each goes through the steps as a picture of its own. */
async function animation(input: RenderInput, scene: Scene, deadline: number): Promise<Buffer> {
  const { output } = scene.layout;
  // Where it has been converted, frames that were alike may have become one.
  const {
    delay,
    loop,
    pages: frames = 1,
  } = await open(input.source as Source, input.picture, { animated: true }).metadata();
  const strip = await new Canvas(scaledRegion(input, scene), deadline).pixels();
  const height = strip.height / frames;
  const bytes = strip.data.length / frames;
  const frameBytes = 4 * output.width * output.height;
  const rendered = Buffer.alloc(frameBytes * frames);
  for (let index = 0; index < frames; index++) {
    const frame = { ...strip, height, data: strip.data.subarray(index * bytes, (index + 1) * bytes) };
    const canvas = new Canvas(fromPixels(frame).resize(frame.width, height), deadline, false);
    for (const step of steps) await step(canvas, scene);
    (await toPixels(canvas.finish().ensureAlpha())).data.copy(rendered, index * frameBytes);
  }
  const joined = sharp(rendered, {
    raw: { width: output.width, height: output.height * frames, channels: 4, pageHeight: output.height },
    limitInputPixels: false,
  });
  return encode(new Canvas(joined, deadline).finish(), scene.plan, { delay, loop }).toBuffer();
}

function scaledRegion({ picture, source, proxy }: RenderInput, { plan, layout }: Scene): Sharp {
  const { region, scale, frames } = layout;
  const isWhole = region.width === picture.width && region.height === picture.height;
  // A drawing is rasterised at the size that it is shown. Resizing does that by itself, unless a crop comes first.
  const zoom =
    picture.format === 'svg' && !isWhole
      ? Math.max(1, Math.min(scale, 8192 / Math.max(picture.width, picture.height)))
      : 1;
  const [image, size] = isPixels(source)
    ? [fromPixels(source), source]
    : proxy
      ? [open(source), proxy]
      : [
          open(source, picture, { animated: frames > 1, density: 72 * zoom }),
          { width: Math.floor(picture.width * zoom), height: Math.floor(picture.height * zoom) },
        ];
  if (!isWhole) image.extract(mapRegion(region, picture, size));
  const reduced = (length: number): number =>
    Math.max(1, Math.round(length * (picture.format === 'svg' ? scale : Math.min(1, scale))));
  const target = turns(plan) ? { width: reduced(region.width), height: reduced(region.height) } : layout.scaled;
  return image.resize({ ...target, fit: 'fill', kernel: plan.resize?.kernel });
}

function mapRegion(region: Rectangle, from: Size, to: Size): Rectangle {
  const x = to.width / from.width;
  const y = to.height / from.height;
  const left = Math.min(to.width - 1, Math.round(region.left * x));
  const top = Math.min(to.height - 1, Math.round(region.top * y));
  const span = (length: number, room: number): number => Math.max(1, Math.min(room, Math.round(length)));
  const width = span(region.width * x, to.width - left);
  const height = span(region.height * y, to.height - top);
  return { left, top, width, height };
}

/** Efforts are lower than the encoders' own, which take several times as long for a few percent. */
function encode(
  pixels: Sharp,
  { format, quality, fullChroma, credit }: RenderPlan,
  timing: { delay?: number[]; loop?: number } = {},
): Sharp {
  const image = withCredit(pixels, credit);
  const chromaSubsampling = fullChroma ? '4:4:4' : '4:2:0';
  switch (format) {
    case 'jpeg':
      return image.jpeg({ quality, chromaSubsampling, optimiseCoding: false });
    case 'webp':
      return image.webp({ quality, effort: 2, smartSubsample: fullChroma, ...timing });
    case 'avif':
      return image.avif({ quality, effort: 0, tune: 'ssim', chromaSubsampling });
    case 'gif':
      return image.gif({ effort: 4, keepDuplicateFrames: true, ...timing });
    case 'png':
      return image.png();
  }
}
