import { BadGateway, type Size } from '#platform';
import type { Pixels, Rectangle } from '../picture.js';
import { fromPixels, toPixels } from '../pixels.js';
import { blendInto, type Matte } from './matte.js';
import { paintWindow, resized, withLongSide, type Painter } from './painter.js';

const overlap = 64;

/** Tiles of at most this size that cover the picture, row by row, each reaching into the one before. */
export function tilesOf(picture: Size, tile: Size): Rectangle[] {
  const spans = (whole: number, most: number): [start: number, length: number][] => {
    if (whole <= most) return [[0, whole]];
    const steps = Math.ceil((whole - most) / (most - overlap));
    return Array.from({ length: steps + 1 }, (_, step) => [Math.round((step * (whole - most)) / steps), most]);
  };
  return spans(picture.height, tile.height).flatMap(([top, height]) =>
    spans(picture.width, tile.width).map(([left, width]) => ({ left, top, width, height })),
  );
}

function fadeIn({ left, top, width, height }: Rectangle): Matte {
  const data = Buffer.alloc(width * height);
  for (let at = 0; at < data.length; at++) {
    const depth = Math.min(overlap, left ? at % width : overlap, top ? Math.floor(at / width) : overlap);
    data[at] = (255 * depth) / overlap;
  }
  return { data, width, height };
}

/**
 * The model adds fine detail, one tile at a time. Tones and shapes stay the original's, so tiles cannot drift apart.
 * A picture that is large enough already is only reduced.
 */
export async function upscale(painter: Painter, picture: Pixels, longSide: number): Promise<Pixels> {
  const enlarged = await resized(picture, withLongSide(picture, longSide));
  const zoom = longSide / Math.max(picture.width, picture.height);
  if (zoom <= 1) return enlarged;

  const result = { ...enlarged, data: Buffer.from(enlarged.data) };
  const sigma = Math.min(2 * zoom, 24);
  for (const tile of tilesOf(enlarged, painter.sizeFor(enlarged))) {
    const reply = await paintWindow(painter, enlarged, tile);
    if (reply.width <= tile.width / zoom)
      throw new BadGateway(
        'The image provider answered with no more pixels than the picture has, so it cannot upscale',
      );
    const patch = await resized(reply, tile);
    const theirs = await toPixels(fromPixels(patch).blur(sigma));
    const ours = await toPixels(fromPixels(enlarged).extract(tile).flatten({ background: 'white' }).blur(sigma));
    const samples = new Uint8ClampedArray(patch.data.buffer, patch.data.byteOffset, patch.data.length);
    for (let at = 0; at < samples.length; at++)
      samples[at] = (samples[at] ?? 0) - (theirs.data[at] ?? 0) + (ours.data[at] ?? 0);
    blendInto(result, patch, fadeIn(tile), tile, true);
  }
  return result;
}
