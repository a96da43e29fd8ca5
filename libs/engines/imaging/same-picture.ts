import type { Pixels } from './picture.js';
import { fromPixels, toPixels } from './pixels.js';

/** A picture at two small sizes, blurred so that resampling and compression leave no trace. */
export interface Miniature {
  coarse: Pixels;
  fine: Pixels;
}

/** Where one picture lies on another: its centre's offset and its size, in fractions of the other's width and height. */
type Placement = [x: number, y: number, width: number, height: number];

/** Each must show at least this much of the other. */
const minOverlap = 0.55;
/** The most by which any part of two copies differs, in levels of 255, as a root mean square. */
const maxDifference = 9;
const blocks = 12;

export async function miniatureOf(pixels: Pixels): Promise<Miniature> {
  const blur = { sigma: 1.2, precision: 'float', minAmplitude: 0.05 } as const;
  const at = (side: number): Promise<Pixels> =>
    toPixels(fromPixels(pixels).resize(side, side, { fit: 'inside' }).blur(blur));
  return { coarse: await at(40), fine: await at(160) };
}

/** Bilinear, at fractions of the picture. */
function valueAt({ data, width, height, channels }: Pixels, u: number, v: number, channel: number): number {
  const x = Math.max(0, Math.min(width - 1, u * width - 0.5));
  const y = Math.max(0, Math.min(height - 1, v * height - 0.5));
  const left = x | 0;
  const top = y | 0;
  const at = (top * width + left) * channels + channel;
  const row = (start: number): number =>
    (data[start] ?? 0) * (1 - x + left) + (data[start + channels] ?? 0) * (x - left);
  return row(at) * (1 - y + top) + row(at + width * channels) * (y - top);
}

/** The mean squared difference in each block of the part that both show. Nothing if that part is too small. */
function differences(
  a: Pixels,
  b: Pixels,
  [x, y, width, height]: Placement,
  samples: number,
  channels: number[],
): Float64Array | undefined {
  const left = 0.5 + x - width / 2;
  const top = 0.5 + y - height / 2;
  const fromX = Math.max(0, left);
  const fromY = Math.max(0, top);
  const across = Math.min(1, left + width) - fromX;
  const down = Math.min(1, top + height) - fromY;
  if (across <= 0 || across * down < minOverlap * Math.max(1, width * height)) return undefined;
  const sums = new Float64Array(blocks * blocks);
  const weight = 1 / (samples * samples * channels.length);
  for (let row = 0; row < blocks * samples; row++) {
    // The very edge is left out, as the blur there differs between a crop and the whole.
    const v = fromY + down * (0.02 + (0.96 * (row + 0.5)) / (blocks * samples));
    for (let column = 0; column < blocks * samples; column++) {
      const u = fromX + across * (0.02 + (0.96 * (column + 0.5)) / (blocks * samples));
      const block = Math.floor(row / samples) * blocks + Math.floor(column / samples);
      for (const channel of channels) {
        const gap = valueAt(a, u, v, channel) - valueAt(b, (u - left) / width, (v - top) / height, channel);
        sums[block] = (sums[block] ?? 0) + gap * gap * weight;
      }
    }
  }
  return sums;
}

const green = [1];

function errorOf(a: Pixels, b: Pixels, placement: Placement, samples: number): number {
  return (differences(a, b, placement, samples, green)?.reduce((sum, value) => sum + value) ?? Infinity) / blocks ** 2;
}

/** Moves and scales it, in ever smaller steps, for as long as the pictures agree better. */
function refine(a: Pixels, b: Pixels, start: Placement, samples: number, steps: number[]): Placement {
  let best = start;
  let least = errorOf(a, b, start, samples);
  for (const step of steps) {
    for (let round = 0, before; best !== before && round < 20; round++) {
      before = best;
      for (const move of [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]) {
        const by = move % 2 ? step : -step;
        const [x, y, width, height] = best;
        const moves: Placement[] = [
          [x + by, y, width, height],
          [x, y + by, width, height],
          [x, y, width * (1 + by), height * (1 + by)],
          [x, y, width * (1 + by), height],
          [x, y, width, height * (1 + by)],
        ];
        const next = moves[move >> 1] ?? best;
        const error = errorOf(a, b, next, samples);
        if (error < least) {
          best = next;
          least = error;
        }
      }
    }
  }
  return best;
}

/** Lays one picture on the other where they agree best, and gives the difference of the block where they agree least. */
export function differenceOf(a: Miniature, b: Miniature): number {
  const shape = Math.sqrt(b.fine.width / b.fine.height / (a.fine.width / a.fine.height));
  const offsets = [0, -0.04, 0.04, -0.08, 0.08, -0.12, 0.12];
  const trials = [1, 0.94, 0.88, 0.82, 0.76, 1.06, 1.14, 1.22, 1.31].flatMap((size) =>
    offsets.flatMap((x) => offsets.map((y): Placement => [x, y, size * shape, size / shape])),
  );
  const rough = [[0, 0, 1, 1] as Placement, ...trials]
    .map((placement) => ({ placement, error: errorOf(a.coarse, b.coarse, placement, 1) }))
    .reduce((best, next) => (next.error < best.error ? next : best)).placement;
  const close = refine(a.coarse, b.coarse, rough, 2, [0.02, 0.01, 0.005]);
  // Most different photos end here, before the costly part.
  if (errorOf(a.coarse, b.coarse, close, 2) > 2 * maxDifference ** 2) return Infinity;
  const exact = refine(a.fine, b.fine, close, 3, [0.004, 0.002, 0.001, 0.0005]);
  return Math.sqrt(Math.max(...(differences(a.fine, b.fine, exact, 8, [0, 1, 2]) ?? [Infinity])));
}

/** Whether one is the other resized, saved again or lightly cropped. */
export const isSamePicture = (a: Miniature, b: Miniature): boolean => differenceOf(a, b) <= maxDifference;
