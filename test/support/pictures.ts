import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';

/** The same picture as different bytes, so that it is not deduplicated. */
export const unique = (bytes: Buffer) => Buffer.concat([bytes, randomBytes(12)]);

export const solid = (width: number, height: number, background = '#3080c0') =>
  sharp({ create: { width, height, channels: /^#.{8}$/.test(background) ? 4 : 3, background } });

export const jpeg = async (width = 64, height = 48) => unique(await solid(width, height).jpeg().toBuffer());

/** Red and green above blue and yellow. */
export async function quadrants(width: number, height: number) {
  const cells = ['red', 'lime', 'blue', 'yellow'].map(
    (fill, index) =>
      `<rect x="${(index % 2) * 50}%" y="${(index >> 1) * 50}%" width="50%" height="50%" fill="${fill}"/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${cells.join('')}</svg>`;
  return sharp(await sharp(Buffer.from(svg)).removeAlpha().png().toBuffer());
}

/** A tiny PNG whose header claims this size. */
export async function pixelBomb(width: number, height: number) {
  const png = await solid(8, 8).png().toBuffer();
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

// Jest makes each use of a global slow, and these are used for every pixel.
const { abs, floor, max, min, round } = Math;

const palette = {
  red: [255, 0, 0],
  green: [0, 255, 0],
  blue: [0, 0, 255],
  yellow: [255, 255, 0],
  white: [255, 255, 255],
  black: [0, 0, 0],
};

/** A decoded picture. Positions are fractions of its size. */
export async function decode(bytes: Buffer) {
  const metadata = await sharp(bytes).metadata();
  const { data, info } = await sharp(bytes)
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const at = (x: number, y: number) => {
    const start = (round(y * (height - 1)) * width + round(x * (width - 1))) * 4;
    return [...data.subarray(start, start + 4)];
  };
  const colourAt = (x: number, y: number) => {
    const pixel = at(x, y);
    const near = Object.entries(palette).find(([, rgb]) => rgb.every((value, index) => abs(value - pixel[index]) < 40));
    return pixel[3] < 10 ? 'clear' : (near?.[0] ?? pixel.join());
  };
  const corners = () => [colourAt(0.1, 0.1), colourAt(0.9, 0.1), colourAt(0.1, 0.9), colourAt(0.9, 0.9)].join(' ');
  /** The box around the pixels that differ from a colour, in pixels, and how many they are. */
  const ink = (paper = [0, 0, 0, 255]) => {
    const box = { left: width, top: height, right: 0, bottom: 0, count: 0 };
    for (let index = 0; index < width * height; index++) {
      if (paper.every((value, channel) => abs(value - data[index * 4 + channel]) < 30)) continue;
      const [x, y] = [index % width, floor(index / width)];
      [box.left, box.right] = [min(box.left, x), max(box.right, x + 1)];
      [box.top, box.bottom] = [min(box.top, y), max(box.bottom, y + 1)];
      box.count++;
    }
    return box;
  };
  return { ...metadata, width, height, size: `${width}x${height}`, data, at, colourAt, corners, ink };
}

/** The mean difference between the samples of two pictures of one size, from 0 to 255. */
export function difference(a: { data: Buffer }, b: { data: Buffer }) {
  return a.data.reduce((sum, value, index) => sum + abs(value - b.data[index]), 0) / a.data.length;
}

/** Noise, which is slow to encode and hard to compress. */
export const noise = (width: number, height: number) =>
  sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } });

/** The drawing from the docs. */
export const lighthouse = async () =>
  unique(await sharp(readFileSync('docs/examples/scene.svg')).removeAlpha().png().toBuffer());

export const closeTo = (levels: number[], within: number) =>
  levels.map((level) => expect.closeTo(level, -Math.log10(2 * within)));
