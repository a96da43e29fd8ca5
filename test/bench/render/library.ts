import { writeFileSync } from 'node:fs';
import pLimit from 'p-limit';
import sharp from 'sharp';
import { ssim } from 'ssim.js';
import { decode } from '../../support/pictures.js';
import { sample } from '../../support/samples.js';

const originals = [
  'photos/bench-12mp-pixel8-ultrahdr.jpg',
  'exif/empty-gps-tags-cat-16mp.jpg',
  'photos/bench-12mp-book-flowers.jpg',
  'photos/bench-17mp-notebook-handwriting.jpg',
  'photos/bench-24mp-bar-beer.jpg',
];

/** Writes different crops of the large samples, of 10 to 12 MP, as baseline JPEGs of quality 95, which is Android's. Gives their names. */
export async function writeLibrary(folder: string, count: number) {
  const decoded = await Promise.all(
    originals.map((path) => sharp(sample(path), { autoOrient: true }).raw().toBuffer({ resolveWithObject: true })),
  );
  return pLimit(2).map(Array(count).keys(), async (at) => {
    const { data, info } = decoded[at % decoded.length];
    const scale = Math.min(0.97, Math.sqrt((10e6 + (at % 7) * 3e5) / (info.width * info.height)));
    const [width, height] = [info.width, info.height].map((side) => Math.floor(side * scale));
    const [left, top] = [(at * 37) % (info.width - width), (at * 53) % (info.height - height)];
    const photo = sharp(data, { raw: info }).extract({ left, top, width, height });
    writeFileSync(`${folder}/${at}.jpg`, await photo.jpeg({ quality: 95, optimiseCoding: false }).toBuffer());
    return `${at}.jpg`;
  });
}

const references = new Map<string, Buffer>();

/** The SSIM of a render against a careful reduction of its original. */
export async function similarity(bytes: Buffer, original: string) {
  const { data, width, height } = await decode(bytes);
  const key = `${original} ${width} ${height}`;
  if (!references.has(key))
    references.set(
      key,
      await sharp(original)
        .resize(width, height, { fit: 'fill', fastShrinkOnLoad: false })
        .ensureAlpha()
        .raw()
        .toBuffer(),
    );
  return ssim({ data, width, height } as never, { data: references.get(key), width, height } as never, {
    downsample: false,
  }).mssim;
}
