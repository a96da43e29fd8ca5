// ImageMagick as WebAssembly, which can reach no file and no network. It blocks, and gives its memory back only when the
// thread ends.
import { readFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import {
  CompressionMethod,
  initializeImageMagick,
  MagickFormat,
  MagickImageCollection,
  MagickReadSettings,
  ResourceLimits,
  type IMagickImage,
} from '@imagemagick/magick-wasm';
import type { MagickHeader, MagickTask } from './magick.js';

const { bytes: given, format, wanted } = workerData as MagickTask;
// Pillow writes an icon's mask without the padding of its rows, which is up to 3 bytes for each of 256. Browsers do not mind.
const bytes = format === 'ico' ? Buffer.concat([given, Buffer.alloc(768)]) : given;
await initializeImageMagick(readFileSync(new URL(import.meta.resolve('@imagemagick/magick-wasm/magick.wasm'))));
Object.assign(ResourceLimits, { memory: 1536n * 1024n ** 2n, disk: 0n });

const mayBeAnimated = format === 'avif' || format === 'jxl';
// The further images of other formats are layers or thumbnails. Those of an icon are its sizes.
const readsAll = format === 'ico' || (mayBeAnimated && wanted !== 'still');
// The format is named, so that no other of ImageMagick's decoders sees the bytes.
const settings = new MagickReadSettings({
  format: (format === 'raw' ? 'DNG' : format.toUpperCase()) as MagickFormat,
  ...(!readsAll && { frameIndex: 0, frameCount: 1 }),
});
const images = MagickImageCollection.create();
if (wanted === 'header') images.ping(bytes, settings);
else images.read(bytes, settings);
const main = [...images].reduce((best, image) => (format === 'ico' && image.width >= best.width ? image : best));

function headerOf({ width, height, orientation, hasAlpha }: IMagickImage): MagickHeader {
  const size = orientation > 4 ? { width: height, height: width } : { width, height };
  return { ...size, frames: mayBeAnimated ? images.length : 1, alpha: hasAlpha };
}

function send(data: Uint8Array): void {
  const copy = data.slice();
  parentPort?.postMessage(copy, [copy.buffer]);
}

if (wanted === 'header') parentPort?.postMessage(headerOf(main));
else if (wanted === 'animation') {
  for (const image of images) {
    image.autoOrient();
    image.quality = 95;
  }
  images.write(MagickFormat.WebP, send);
} else {
  main.autoOrient();
  for (const name of main.profileNames.filter((profile) => profile !== 'icc')) main.removeProfile(name);
  // TIFF keeps CMYK and the profile, so that sharp converts the colours as it does any others.
  // libvips reads no TIFF of 10 or 12 bits.
  if (main.depth > 8 && main.depth < 16) main.depth = 16;
  main.settings.compression = CompressionMethod.NoCompression;
  main.write(MagickFormat.Tiff, send);
}
