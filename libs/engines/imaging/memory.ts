import type { Size } from '#platform';
import { isConverted } from './formats/load.js';
import { passesOf, type Layout } from './layout.js';
import type { Picture } from './picture.js';
import type { Format, Layer, RenderPlan } from './plan.js';
import { detailFor, proxyFor } from './proxies.js';
import { mayHaveAlpha } from './steps.js';

// Peak bytes for each pixel, measured on a 12 MP photo and rounded up.
const decoderBytes: Partial<Record<Picture['format'], number>> = { avif: 20, gif: 5, webp: 5, tiff: 4 };
const encoderBytes: Record<Format, { opaque: number; alpha: number }> = {
  jpeg: { opaque: 1, alpha: 1 },
  png: { opaque: 2, alpha: 3 },
  webp: { opaque: 6, alpha: 17 },
  avif: { opaque: 22, alpha: 27 },
  gif: { opaque: 13, alpha: 13 },
};
const streamedBytes = 1;
const interlacedBytes = 7;
const convertedBytes = 20;
const heldBytes = 4;
const stepBytes = 14;
const fixedBytes = 4 * 1024 ** 2;

const area = ({ width, height }: Size): number => width * height;

/** Only a layer of an exact size can be larger than its picture. */
const ownArea = (layer: Layer): number =>
  layer.type === 'image' && layer.fit ? (layer.width ?? 0) * (layer.height ?? 0) : 0;

/** The most memory that decoding one frame of the original takes. */
export function memoryToDecode(picture: Picture): number {
  const perPixel = isConverted(picture)
    ? convertedBytes
    : (decoderBytes[picture.format] ?? (picture.interlaced ? interlacedBytes : streamedBytes));
  return perPixel * area(picture);
}

/** The most memory that a render takes. `whole` says that its source is decoded whole before anything else, as for a cutout. */
export function memoryFor(picture: Picture, plan: RenderPlan, layout: Layout, whole = false): number {
  const { region, scaled, frames } = layout;
  const { output } = layout.next?.at(-1) ?? layout;
  const { format, resize, quality, fullChroma, credit, ...effects } = plan;
  const proxy = frames === 1 ? proxyFor(picture, detailFor(plan, layout)) : undefined;
  // A picture that lies on its side is turned whole before it is cropped.
  const held = whole ? stepBytes : proxy || plan.trim || area(region) < area(picture) ? heldBytes : 0;
  const source = held * area(proxy ?? picture) + (proxy ? 0 : memoryToDecode(picture));

  const alpha = frames > 1 || mayHaveAlpha(picture, plan, layout);
  const hasSteps = Object.keys(effects).length > 0 || frames > 1 || (resize?.position ?? resize?.focus) !== undefined;
  const passes = passesOf(plan, layout);
  const largest = Math.max(...passes.flatMap((pass) => [area(pass.layout.scaled), area(pass.layout.output)]));
  // A picture is extended to whole blocks, which may double each side.
  const blocks = passes.some((pass) => pass.plan.pixelate) ? 4 * heldBytes : 0;
  const canvas = ((hasSteps ? stepBytes : heldBytes) + blocks) * largest;
  const layers = passes
    .flatMap((pass) => pass.plan.layers?.map((layer) => Math.max(area(pass.layout.output), ownArea(layer))) ?? [])
    .reduce((sum, pixels) => sum + heldBytes * pixels, 0);
  const encoder = encoderBytes[format][alpha ? 'alpha' : 'opaque'] * area(output) * (fullChroma ? 2 : 1);
  // All frames are held before and after their steps. The steps and the encoder take one at a time.
  const animation = frames > 1 ? heldBytes * frames * (area(scaled) + area(output)) : 0;
  return fixedBytes + source + canvas + animation + layers + encoder;
}
