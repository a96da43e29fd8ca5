import type { Size } from '#platform';

/** RGB bytes, row by row. */
export interface Raster extends Size {
  data: Uint8Array;
}

/** Takes a point of the model's input to the picture: `x' = a x + b y + c`, `y' = d x + e y + f`. */
export type Affine = [a: number, b: number, c: number, d: number, e: number, f: number];

/** How a model wants its samples: each is `(value - mean) / deviation`, in the order of its channels. */
export interface Normalization {
  mean: number[];
  deviation: number[];
  bgr?: boolean;
  /** `[height, width, 3]`, not `[3, height, width]`. */
  channelsLast?: boolean;
}

export const unchanged: Normalization = { mean: [0, 0, 0], deviation: [1, 1, 1] };
export const centred: Normalization = { mean: [127.5, 127.5, 127.5], deviation: [127.5, 127.5, 127.5] };

/** How many samples are averaged along each axis, where a picture shrinks by this factor. */
const samplesFor = (scale: number): number => Math.min(3, Math.max(1, Math.round(scale * 0.75)));

/** For each output pixel along one axis: `taps` offsets into the picture's bytes, and the weight of each. */
interface Filter {
  taps: number;
  offsets: Int32Array;
  weights: Float32Array;
}

function filterFor(length: number, scale: number, limit: number, stride: number): Filter {
  const samples = samplesFor(scale);
  const offsets = new Int32Array(2 * length * samples);
  const weights = new Float32Array(2 * length * samples);
  for (let index = 0; index < length * samples; index++) {
    const position = ((index + 0.5) / samples) * scale - 0.5;
    if (position > limit) break;
    const before = Math.max(0, Math.min(limit - 1, Math.floor(position)));
    const share = Math.max(0, position - before);
    offsets.set([before * stride, Math.min(limit - 1, before + 1) * stride], 2 * index);
    weights.set([(1 - share) / samples, share / samples], 2 * index);
  }
  return { taps: 2 * samples, offsets, weights };
}

/** Filters across the two rows that `down` has at `tap`, and adds the result to `sums`. */
function addRows(sums: Float32Array, data: Uint8Array, across: Filter, down: Filter, tap: number): void {
  const { taps, offsets, weights } = across;
  // This is the hottest loop that ingest runs in JavaScript, and destructuring arrays would slow it severalfold.
  const upper = down.offsets[tap] ?? 0;
  const lower = down.offsets[tap + 1] ?? 0;
  const upperWeight = down.weights[tap] ?? 0;
  const lowerWeight = down.weights[tap + 1] ?? 0;
  for (let index = 0, at = 0; index < sums.length; index += 3) {
    let red = 0;
    let green = 0;
    let blue = 0;
    for (const end = at + taps; at < end; at++) {
      const a = upper + (offsets[at] ?? 0);
      const b = lower + (offsets[at] ?? 0);
      const u = upperWeight * (weights[at] ?? 0);
      const v = lowerWeight * (weights[at] ?? 0);
      red += u * (data[a] ?? 0) + v * (data[b] ?? 0);
      green += u * (data[a + 1] ?? 0) + v * (data[b + 1] ?? 0);
      blue += u * (data[a + 2] ?? 0) + v * (data[b + 2] ?? 0);
    }
    sums[index] = (sums[index] ?? 0) + red;
    sums[index + 1] = (sums[index + 1] ?? 0) + green;
    sums[index + 2] = (sums[index + 2] ?? 0) + blue;
  }
}

function writeChannel(
  to: Float32Array,
  stride: number,
  sums: Float32Array,
  channel: number,
  mean = 0,
  deviation = 1,
): void {
  const factor = 1 / deviation;
  for (let from = channel, at = 0; from < sums.length; from += 3, at += stride)
    to[at] = ((sums[from] ?? 0) - mean) * factor;
}

/**
 * What `sample` gives when nothing is turned, several times as fast. The picture is stretched to fill the input, unless
 * a scale is given for each axis.
 */
export function resize(
  picture: Raster,
  width: number,
  height: number,
  { mean, deviation, bgr, channelsLast }: Normalization,
  [scaleX, scaleY] = [picture.width / width, picture.height / height],
): Float32Array {
  const across = filterFor(width, scaleX, picture.width, 3);
  const down = filterFor(height, scaleY, picture.height, 3 * picture.width);
  const output = new Float32Array(3 * width * height);
  const sums = new Float32Array(3 * width);
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let tap = y * down.taps; tap < (y + 1) * down.taps; tap += 2) addRows(sums, picture.data, across, down, tap);
    for (let channel = 0; channel < 3; channel++) {
      const row = output.subarray(channelsLast ? 3 * y * width + channel : (channel * height + y) * width);
      writeChannel(row, channelsLast ? 3 : 1, sums, bgr ? 2 - channel : channel, mean[channel], deviation[channel]);
    }
  }
  return output;
}

/** A model's input, sampled from a picture. Several samples are averaged where it shrinks. Outside the picture it is black. */
export function sample(
  picture: Raster,
  width: number,
  height: number,
  [a, b, c, d, e, f]: Affine,
  { mean, deviation, bgr, channelsLast }: Normalization,
): Float32Array {
  const { data, width: columns, height: rows } = picture;
  const output = new Float32Array(3 * width * height);
  const steps = samplesFor(Math.max(Math.hypot(a, d), Math.hypot(b, e)));
  const sums = new Float32Array(3);
  for (let pixel = 0; pixel < width * height; pixel++) {
    sums[0] = 0;
    sums[1] = 0;
    sums[2] = 0;
    for (let step = 0; step < steps * steps; step++) {
      const u = (pixel % width) + ((step % steps) + 0.5) / steps;
      const v = Math.floor(pixel / width) + (Math.floor(step / steps) + 0.5) / steps;
      const x = a * u + b * v + c - 0.5;
      const y = d * u + e * v + f - 0.5;
      if (x < -1 || y < -1 || x > columns || y > rows) continue;
      const left = Math.max(0, Math.min(columns - 1, Math.floor(x)));
      const top = Math.max(0, Math.min(rows - 1, Math.floor(y)));
      const across = Math.max(0, x - left);
      const down = Math.max(0, y - top);
      const right = left < columns - 1 ? 3 : 0;
      const below = top < rows - 1 ? 3 * columns : 0;
      for (let channel = 0, at = 3 * (top * columns + left); channel < 3; channel++, at++) {
        const upper = (data[at] ?? 0) * (1 - across) + (data[at + right] ?? 0) * across;
        const lower = (data[at + below] ?? 0) * (1 - across) + (data[at + below + right] ?? 0) * across;
        sums[channel] = (sums[channel] ?? 0) + upper * (1 - down) + lower * down;
      }
    }
    for (let channel = 0; channel < 3; channel++) {
      const value = (sums[bgr ? 2 - channel : channel] ?? 0) / (steps * steps);
      output[channelsLast ? 3 * pixel + channel : channel * width * height + pixel] =
        (value - (mean[channel] ?? 0)) / (deviation[channel] ?? 1);
    }
  }
  return output;
}

export type Fill = 'zeros' | 'copies';

/** Three planes of `size`, each filled up to the size of `canvas`. */
export function pad(input: Float32Array, size: Size, canvas: Size, fill: Fill): Float32Array {
  const padded = new Float32Array(3 * canvas.width * canvas.height);
  const covered = fill === 'zeros' ? size : canvas;
  for (let plane = 0; plane < 3; plane++)
    for (let y = 0; y < covered.height; y++) {
      const from = (plane * size.height + (y % size.height)) * size.width;
      const to = (plane * canvas.height + y) * canvas.width;
      for (let x = 0; x < covered.width; x += size.width)
        padded.set(input.subarray(from, from + Math.min(size.width, covered.width - x)), to + x);
    }
  return padded;
}
