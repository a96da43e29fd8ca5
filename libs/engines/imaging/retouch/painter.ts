import { BadGateway, messageOf, type Size } from '#platform';
import { inspect } from '../formats/inspect.js';
import { opaquePixels } from '../model-pixels.js';
import type { Pixels, Rectangle } from '../picture.js';
import { fromPixels, toPixels } from '../pixels.js';
import { fromMatte, rectangleMatte, toMatte, type Matte } from './matte.js';

/** An image model, with its instruction already chosen. */
export interface Painter {
  /** The size that it works in, for a picture of this shape. */
  sizeFor(shape: Size): Size;
  /** Takes PNGs of such a size. It may answer in any size and format. */
  paint(size: Size, image: Buffer, mask?: Buffer): Promise<Buffer>;
}

const maxReplySide = 8192;

export const resized = (pixels: Pixels, { width, height }: Size): Promise<Pixels> =>
  toPixels(fromPixels(pixels).resize(width, height, { fit: 'fill' }));

export function withLongSide({ width, height }: Size, side: number): Size {
  const scale = side / Math.max(width, height);
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

export const toPng = (pixels: Pixels): Promise<Buffer> => fromPixels(pixels).png({ compressionLevel: 4 }).toBuffer();

/**
 * Transparent white where the model may paint, and solid black elsewhere. OpenAI reads the alpha, and
 * stable-diffusion.cpp and LocalAI read the brightness, so this one file means the same to all of them.
 */
export function maskFile(matte: Matte): Promise<Buffer> {
  const rgba = Buffer.alloc(4 * matte.data.length);
  matte.data.forEach((level, at) => rgba.writeUInt32BE(level > 0 ? 0xffffff00 : 0x000000ff, 4 * at));
  return toPng({ ...matte, data: rgba, channels: 4 });
}

export const wholeMaskFile = (size: Size): Promise<Buffer> => maskFile(rectangleMatte(size));

async function readReply(bytes: Buffer): Promise<Pixels> {
  try {
    await inspect(bytes, maxReplySide ** 2);
    return await opaquePixels(bytes, maxReplySide);
  } catch (error) {
    throw new BadGateway(`The image provider sent no usable picture: ${messageOf(error)}`);
  }
}

/** A generated picture, cropped about its middle to exactly this size, as a PNG. */
export async function framedReply(bytes: Buffer, { width, height }: Size): Promise<Buffer> {
  return toPng(await toPixels(fromPixels(await readReply(bytes)).resize(width, height)));
}

/**
 * Has the model paint one window of a picture, and gives that window in the model's resolution. A window of another
 * shape than the model's is padded and never squashed. `matte` is of the window.
 */
export async function paintWindow(painter: Painter, base: Pixels, window: Rectangle, matte?: Matte): Promise<Pixels> {
  const size = painter.sizeFor(window);
  const scale = Math.min(size.width / window.width, size.height / window.height);
  const width = Math.max(1, Math.round(window.width * scale));
  const height = Math.max(1, Math.round(window.height * scale));
  const left = (size.width - width) >> 1;
  const top = (size.height - height) >> 1;
  const padding = { left, top, right: size.width - width - left, bottom: size.height - height - top };

  const part = fromPixels(base).extract(window).flatten({ background: 'white' });
  const image = part.resize(width, height, { fit: 'fill' });
  const extension = { ...padding, extendWith: 'copy' } as const;
  const mask = matte && fromMatte(matte).resize(width, height, { fit: 'fill', kernel: 'linear' }).extend(extension);
  const imageFile = await image.extend(extension).png().toBuffer();
  const reply = await readReply(await painter.paint(size, imageFile, mask && (await maskFile(await toMatte(mask)))));

  const x = reply.width / size.width;
  const y = reply.height / size.height;
  const span = (length: number): number => Math.max(1, Math.floor(length));
  const inner = {
    left: Math.floor(left * x),
    top: Math.floor(top * y),
    width: span(width * x),
    height: span(height * y),
  };
  return toPixels(fromPixels(reply).extract(inner));
}
