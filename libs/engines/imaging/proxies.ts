import type { JpegOptions } from 'sharp';
import { decoding, open } from './decode.js';
import { isConverted, load } from './formats/load.js';
import { sizeOf } from './formats/source.js';
import type { Layout } from './layout.js';
import type { Picture, Pixels, Proxy, Source } from './picture.js';
import { fromPixels, toPixels } from './pixels.js';
import type { RenderPlan } from './plan.js';
import { previewOf, type Preview } from './preview.js';

/**
 * Each is just above common render sizes. The larger is 1600 px wide where the picture is upright, at 3:4. A new size needs
 * a new name, and `2048` is taken: another asset of the same file may still use the proxy that was stored under the old one.
 */
const rungs = [
  { name: '800', width: 800, height: 1600 },
  { name: 'large', width: 2048, height: 2136 },
];
/** The most that a JPEG's proxies may take of its own size. One that is compressed harder is quick enough to decode itself. */
const maxShare = 1 / 3;

const jpegOptions: Record<string, JpegOptions> = {
  800: { quality: 92, optimiseCoding: false },
  large: { quality: 85, optimiseCoding: false },
  full: { quality: 94, chromaSubsampling: '4:4:4', optimiseCoding: false },
};

/** The proxies of a picture, smallest first. One that is slow to decode also gets one of its own size. */
function ladderFor(picture: Picture): Proxy[] {
  const { width, height } = picture;
  const smaller = rungs.flatMap((rung) => {
    const scale = Math.min(rung.width / width, rung.height / height);
    return scale < 1
      ? {
          name: rung.name,
          width: Math.max(1, Math.round(width * scale)),
          height: Math.max(1, Math.round(height * scale)),
        }
      : [];
  });
  return isConverted(picture) ? [...smaller, { name: 'full', width, height }] : smaller;
}

/** Decodes the original once, and makes every proxy and the preview from those pixels. */
export async function makeProxies(
  original: Source,
  picture: Picture,
): Promise<Preview & { smallest: Pixels; proxies: { proxy: Proxy; bytes: Buffer }[] }> {
  const ladder = ladderFor(picture);
  const largest = ladder.at(-1) ?? picture;
  // JPEG's own quick reduction shifts and softens fine detail, and every later render would inherit that.
  const decoder = open(await load(original, picture), picture).resize(largest.width, largest.height, {
    fit: 'fill',
    fastShrinkOnLoad: false,
  });
  let pixels = await decoding(toPixels(decoder));
  // Drawings and screenshots have edges at which JPEG would ring.
  const lossless = picture.alpha || ['png', 'gif', 'svg', 'ico'].includes(picture.format);
  const proxies = [];
  for (const proxy of ladder.toReversed()) {
    if (proxy !== largest)
      pixels = await toPixels(fromPixels(pixels).resize(proxy.width, proxy.height, { fit: 'fill' }));
    const image = fromPixels(pixels);
    const encoded = lossless ? image.png({ compressionLevel: 3 }) : image.jpeg(jpegOptions[proxy.name]);
    proxies.unshift({ proxy, bytes: await encoded.toBuffer() });
  }
  const [first, second] = proxies;
  const isTooLarge = first && second && first.bytes.length + second.bytes.length > maxShare * (await sizeOf(original));
  if (picture.format === 'jpeg' && !picture.interlaced && isTooLarge) proxies.pop();
  return { proxies, smallest: pixels, ...(await previewOf(pixels)) };
}

/** A size to decode a picture into once, for several renders: this wide, within what pages ask for. A drawing needs none. */
export function interimProxy({ format, width, height }: Picture, wanted: number): Proxy | undefined {
  const scale = Math.min(1, wanted / width, 2048 / width, 3072 / height);
  const side = (length: number): number => Math.max(1, Math.round(length * scale));
  return format === 'svg' ? undefined : { name: 'interim', width: side(width), height: side(height) };
}

/** Its pixels, by the quickest way. */
export async function decodeProxy(original: Source, picture: Picture, { width, height }: Proxy): Promise<Pixels> {
  return decoding(toPixels(open(await load(original, picture), picture).resize(width, height, { fit: 'fill' })));
}

/** The scale to choose a render's source by. Proxies in JPEG have colour at half of their size. */
export const detailFor = ({ fullChroma }: RenderPlan, { scale }: Layout): number => (fullChroma ? 2 * scale : scale);

/** The smallest proxy with detail enough for showing the picture at this scale. Without one, use the original. */
export function proxyFor(picture: Picture, scale: number): Proxy | undefined {
  return picture.proxies.find(({ width }) => width + 0.5 >= picture.width * Math.min(1, scale));
}
