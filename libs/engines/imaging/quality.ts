import type { Pixels } from './picture.js';

/** Each from 0 to 100. They are measurements, not a model's opinion. */
export interface Quality {
  sharpness: number;
  brightness: number;
  contrast: number;
  /** The share of pixels that are all but black or white. */
  clipping: number;
}

const blocks = 4;

function lumaOf({ data, width, height }: Pixels): Float32Array {
  const luma = new Float32Array(width * height);
  for (let at = 0; at < luma.length; at++)
    luma[at] = 0.299 * (data[3 * at] ?? 0) + 0.587 * (data[3 * at + 1] ?? 0) + 0.114 * (data[3 * at + 2] ?? 0);
  return luma;
}

/** The sum of the squared Laplacian in each block. */
function energyOf(luma: Float32Array, width: number, height: number): Float64Array {
  const energy = new Float64Array(blocks * blocks);
  const columns = Uint8Array.from({ length: width }, (_, x) => (x * blocks) / width);
  for (let y = 1; y < height - 1; y++) {
    const row = Math.floor((y * blocks) / height) * blocks;
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const around = (luma[at - 1] ?? 0) + (luma[at + 1] ?? 0) + (luma[at - width] ?? 0) + (luma[at + width] ?? 0);
      const laplacian = 4 * (luma[at] ?? 0) - around;
      const block = row + (columns[x] ?? 0);
      energy[block] = (energy[block] ?? 0) + laplacian * laplacian;
    }
  }
  return energy;
}

/** Sharpness is that of the sharpest quarter of the picture, so that a blurred background does not count against it. */
export function qualityOf(pixels: Pixels): Quality {
  const luma = lumaOf(pixels);
  const energy = energyOf(luma, pixels.width, pixels.height);
  let sum = 0;
  let squares = 0;
  let clipped = 0;
  for (let at = luma.length - 1; at >= 0; at--) {
    const level = luma[at] ?? 0;
    sum += level;
    squares += level * level;
    if (level < 3 || level > 252) clipped++;
  }
  const mean = sum / luma.length;
  const strongest = energy.sort().subarray(-energy.length / 4);
  const detail = Math.sqrt((4 * strongest.reduce((a, b) => a + b)) / luma.length);
  const percent = (fraction: number): number => Math.round(1000 * Math.min(1, fraction)) / 10;
  return {
    sharpness: percent(1 - Math.exp(-detail / 20)),
    brightness: percent(mean / 255),
    contrast: percent(Math.sqrt(Math.max(0, squares / luma.length - mean * mean)) / 127.5),
    clipping: percent(clipped / luma.length),
  };
}
