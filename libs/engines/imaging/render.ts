import sharp, { type Sharp } from 'sharp';
import type { Size } from '#platform';
import { Canvas } from './canvas.js';
import { composeMarks } from './compose/marks.js';
import { withCredit } from './credit.js';
import { decoding, open } from './decode.js';
import { passesOf, type Layout, type RenderLimits } from './layout.js';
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
  return decoding(scenesOf(plan, layout, input).then((scenes) => draw(input, { plan, layout, scenes, deadline })));
}

interface Work {
  plan: RenderPlan;
  layout: Layout;
  /** One for each pass. */
  scenes: Scene[];
  deadline: number;
}

async function scenesOf(plan: RenderPlan, layout: Layout, { images }: RenderInput): Promise<Scene[]> {
  const scenes = [];
  for (const pass of passesOf(plan, layout))
    scenes.push({ ...pass, marks: await composeMarks(pass.plan, pass.layout.output, images) });
  return scenes;
}

/** Takes a canvas that has the first pass's region and size through the rest of that pass, and through the others. */
async function edited(start: Canvas, picture: Picture, { scenes, deadline }: Work): Promise<Canvas> {
  let canvas = start;
  for (const scene of scenes) {
    if (scene !== scenes[0]) {
      const source = await canvas.pixels();
      const result = { ...picture, format: 'png', width: source.width, height: source.height } as const;
      canvas = new Canvas(scaledRegion({ picture: result, source }, scene), deadline);
    }
    for (const step of steps) await step(canvas, scene);
  }
  return canvas;
}

async function still(input: RenderInput, work: Work): Promise<Buffer> {
  const { plan, layout, scenes, deadline } = work;
  const canvas = await edited(new Canvas(scaledRegion(input, work), deadline), input.picture, work);
  const opaque = !mayHaveAlpha(input.picture, plan, layout);
  if (plan.format === 'jpeg' && !opaque) {
    const { background } = plan.next?.at(-1) ?? plan;
    await canvas.step((image) => image.flatten({ background: background?.endsWith('ff') ? background : 'white' }));
  } else if (opaque && scenes.some(({ marks }) => marks.length > 0)) {
    canvas.chain((image) => image.removeAlpha());
  }
  return encode(canvas.finish(), plan).toBuffer();
}

/** All frames are scaled together, then each goes through the steps as a picture of its own. */
async function animation(input: RenderInput, work: Work): Promise<Buffer> {
  const { layout, deadline } = work;
  const { output } = layout.next?.at(-1) ?? layout;
  // Where it has been converted, frames that were alike may have become one.
  const {
    delay,
    loop,
    pages: frames = 1,
  } = await open(input.source as Source, input.picture, { animated: true }).metadata();
  const strip = await new Canvas(scaledRegion(input, work), deadline).pixels();
  const height = strip.height / frames;
  const bytes = strip.data.length / frames;
  const frameBytes = 4 * output.width * output.height;
  const rendered = Buffer.alloc(frameBytes * frames);
  for (let index = 0; index < frames; index++) {
    const frame = { ...strip, height, data: strip.data.subarray(index * bytes, (index + 1) * bytes) };
    const start = new Canvas(fromPixels(frame).resize(frame.width, height), deadline, false);
    const canvas = await edited(start, input.picture, work);
    (await toPixels(canvas.finish().ensureAlpha())).data.copy(rendered, index * frameBytes);
  }
  const joined = sharp(rendered, {
    raw: { width: output.width, height: output.height * frames, channels: 4, pageHeight: output.height },
    limitInputPixels: false,
  });
  return encode(new Canvas(joined, deadline).finish(), work.plan, { delay, loop }).toBuffer();
}

function scaledRegion(
  { picture, source, proxy }: Omit<RenderInput, 'images'>,
  { plan, layout }: Omit<Scene, 'marks'>,
): Sharp {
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
