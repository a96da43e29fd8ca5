import type { Metadata } from 'sharp';
import { readPictureHeader, readStructure, saysAdobeRgb, type PictureHeader } from '#exif';
import { BadInput, type Size } from '#platform';
import { isSrgb } from '../colour-profile.js';
import { adobeRgb, colourSpaceOf } from '../colour-space.js';
import { decoding, open } from '../decode.js';
import type { Conversion, Picture, Source } from '../picture.js';
import { rawTypes, sniff } from '../types.js';
import { ambiguousVariable, usesVariables } from './css-variables.js';
import { magickHeader } from './magick.js';
import { bytesOf, headOf, withPath } from './source.js';

export interface Examined {
  picture: Picture;
  /** Of a RAW file, whose first bytes may not show it. */
  mimeType?: string;
  /** Of a TIFF that has several. */
  pageCount?: number;
  /** What may be drawn wrongly. */
  note?: string;
}

/** The types that ImageMagick reads in place of sharp. */
const magickFormats: Record<string, Picture['format']> = {
  'image/bmp': 'bmp',
  'image/vnd.adobe.photoshop': 'psd',
  'image/x-icon': 'ico',
  'image/jxl': 'jxl',
  'image/jp2': 'jp2',
  'image/jpx': 'jp2',
  'image/j2c': 'j2k',
};

const converted = { frames: 1, alpha: false, srgb: false, plain: false, proxies: [] };

/** Reads a picture's header, and refuses one that would be too large to decode. */
export async function examine(source: Source, maxPixels: number): Promise<Examined> {
  const examined = await decoding(readHeader(source));
  assertDecodable(examined.picture, maxPixels);
  return examined;
}

export const inspect = async (source: Source, maxPixels: number): Promise<Picture> =>
  (await examine(source, maxPixels)).picture;

/** Each page of a TIFF has a size of its own. */
export async function assertPageDecodable(source: Source, page: number, maxPixels: number): Promise<void> {
  const { width, height } = await decoding(open(source, undefined, { page: page - 1 }).metadata());
  assertDecodable({ width, height, frames: 1 }, maxPixels);
}

function assertDecodable({ width, height, frames }: Size & { frames: number }, maxPixels: number): void {
  if (!(width > 0 && height > 0)) throw new BadInput('The picture is damaged: it has no size');
  if (width * height * frames > maxPixels) {
    const size = `${width} × ${height}${frames > 1 ? ` × ${frames} frames` : ''}`;
    throw new BadInput(`The picture is ${size}, past the limit of ${Math.round(maxPixels / 1e6)} megapixels`);
  }
}

async function readHeader(source: Source): Promise<Examined> {
  const head = await headOf(source);
  const mimeType = (await sniff(head)) ?? '';
  if (mimeType === 'image/tiff' || rawTypes.test(mimeType)) return tiffOrRaw(source, head);
  const start = head.toString('latin1', 0, 16);
  // sharp reads an AVIF only if its brand is that of a still.
  const format = mimeType === 'image/avif' && start.startsWith('avis', 8) ? 'avif' : magickFormats[mimeType];
  if (format) {
    const header = await magickHeader(source, format);
    return { picture: { ...converted, ...header, format, ...(format !== 'bmp' && { needs: ['magick'] }) } };
  }
  if (!/^(\xef\xbb\xbf)?(\s*<|\s+$)/.test(start)) return { picture: (await sharpHeader(source, head)).picture };
  const bytes = await bytesOf(source, 'svg');
  const { picture } = await sharpHeader(bytes, head);
  const svg = bytes.toString('latin1');
  if (!usesVariables(svg)) return { picture };
  const name = ambiguousVariable(svg);
  return {
    picture: needing(picture, 'variables'),
    note: name && `the CSS variable ${name} has several values, and the first is used throughout`,
  };
}

function needing(picture: Picture, need: Conversion): Picture {
  return { ...picture, plain: false, needs: [...(picture.needs ?? []), need] };
}

async function tiffOrRaw(source: Source, head: Buffer): Promise<Examined> {
  const { raw, orientation, pixelShape, reducedCopies } = await withPath(source, readStructure);
  const isTurned = orientation > 4;
  if (raw) {
    const [width, height] = isTurned ? [raw.height, raw.width] : [raw.width, raw.height];
    return { mimeType: raw.mimeType, picture: { ...converted, format: 'raw', width, height } };
  }
  const { picture, pages } = await sharpHeader(source, head);
  const pageCount = pages - reducedCopies > 1 ? pages - reducedCopies : undefined;
  if (Math.abs(pixelShape - 1) < 0.02) return { picture, pageCount };
  const shape = isTurned ? 1 / pixelShape : pixelShape;
  const width = Math.round(picture.width / Math.min(1, shape));
  const height = Math.round(picture.height * Math.max(1, shape));
  return { picture: { ...needing(picture, 'stretch'), width, height }, pageCount };
}

async function sharpHeader(source: Source, head: Buffer): Promise<{ picture: Picture; pages: number }> {
  const header = await open(source).metadata();
  const heif = header.compression === 'av1' ? 'avif' : 'heic';
  const format = header.format === 'heif' ? heif : (header.format as Picture['format']);
  const srgb = header.space !== 'cmyk' && (!header.icc || isSrgb(header.icc));
  const annotated = header.exif ?? header.xmp ?? header.iptc ?? header.comments;
  const pages = header.pages ?? 1;
  const stated = /^(png|avif|heic)$/.test(format) ? await readPictureHeader(head) : {};
  const picture: Picture = {
    format,
    ...header.autoOrient,
    // The further pages of other formats are not frames.
    frames: format === 'gif' || format === 'webp' ? pages : (stated.frames ?? 1),
    alpha: header.hasAlpha,
    interlaced: header.isProgressive,
    srgb,
    plain: srgb && !annotated && header.depth === 'uchar',
    proxies: [],
  };
  const hasNoRange = header.channels <= 2 && /^(float|double|short|u?int)$/.test(header.depth);
  return { picture: hasNoRange ? needing(picture, 'levels') : withColours(picture, header, stated), pages };
}

/** By their numbers in ITU-T H.273. */
const hdrTransfers: Partial<Record<number, Conversion>> = { 16: 'pq', 18: 'hlg' };

/** A profile is left to sharp. It wins over whatever else names the colours, except for HDR, which it cannot describe. */
function withColours(picture: Picture, { icc, exif, depth, space }: Metadata, stated: PictureHeader): Picture {
  const transfer = depth === 'ushort' ? hdrTransfers[stated.codes?.transfer ?? 0] : undefined;
  if (transfer) return needing(picture, transfer);
  if (icc || space === 'cmyk' || picture.frames > 1) return picture;
  const colourSpace = picture.format === 'jpeg' && exif && saysAdobeRgb(exif) ? adobeRgb : colourSpaceOf(stated);
  return colourSpace ? { ...needing(picture, 'colours'), colourSpace } : picture;
}
