import { codeOf } from '#platform';
import type { Picture } from '../picture.js';

/** Some writers pad a file to a round size. Anything longer may be a second picture, a video or an archive. */
const maxPaddingBytes = 16;

/** Gives where the picture ends, or undefined if it has a part that is not known to be needed for drawing it. */
type Walker = (bytes: Buffer, isAnimated: boolean) => number | undefined;

const jpeg: Walker = (bytes) => {
  // Within a scan, 0xff is followed by 0 or by the number of a restart.
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at)) {
    const marker = bytes.readUInt8(at + 1);
    if (marker === 0xd9) return at + 2;
    if (marker === 0 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd7)) {
      at++;
      continue;
    }
    const isKnown = marker < 0xe0 || /^(JFIF\0|ICC_PROFILE\0|Adobe)/.test(bytes.toString('latin1', at + 4, at + 16));
    if (!isKnown || marker === 0xfe) return undefined;
    at += 2 + bytes.readUInt16BE(at + 2);
  }
  return undefined;
};

const png: Walker = (bytes, isAnimated) => {
  for (let at = 8; ;) {
    const type = bytes.toString('latin1', at + 4, at + 8);
    const isKnown = /^(IHDR|PLTE|IDAT|IEND|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|sBIT|bKGD|pHYs|hIST|tIME)$/.test(type);
    if (!isKnown && !(isAnimated && /^(acTL|fcTL|fdAT)$/.test(type))) return undefined;
    at += 12 + bytes.readUInt32BE(at);
    if (type === 'IEND') return at;
  }
};

const gif: Walker = (bytes) => {
  const paletteBytes = (flags: number): number => (flags & 0x80 ? 3 * 2 ** ((flags & 7) + 1) : 0);
  for (let at = 13 + paletteBytes(bytes.readUInt8(10)); ; at++) {
    const start = bytes.toString('latin1', at, at + 14);
    if (start.startsWith(';')) return at + 1;
    if (start.startsWith(',')) at += 11 + paletteBytes(bytes.readUInt8(at + 9));
    // A frame's timing, and the number of loops.
    else if (start.startsWith('!\xf9') || start === '!\xff\x0bNETSCAPE2.0') at += 2;
    else return undefined;
    while (bytes.readUInt8(at) > 0) at += 1 + bytes.readUInt8(at);
  }
};

const webp: Walker = (bytes) => {
  const end = 8 + bytes.readUInt32LE(4);
  for (let at = 12; at < end; at += 8 + 2 * Math.ceil(bytes.readUInt32LE(at + 4) / 2))
    if (!/^(VP8[ LX]|ALPH|ANIM|ANMF|ICCP)$/.test(bytes.toString('latin1', at, at + 4))) return undefined;
  return end;
};

const avif: Walker = (bytes) => {
  let at = 0;
  for (const type of ['ftyp', 'meta', 'mdat']) {
    if (bytes.toString('latin1', at + 4, at + 8) !== type) return undefined;
    at += bytes.readUInt32BE(at);
  }
  return at;
};

const walkers: Partial<Record<Picture['format'], Walker>> = { jpeg, png, gif, webp, avif };

/**
 * Whether a file is its picture and nothing else. A decoder reports only the metadata that it knows and finds before the
 * pixels, and phones append videos and further pictures that say where they were taken.
 */
export function holdsOnlyPixels(bytes: Buffer, { format, frames }: Pick<Picture, 'format' | 'frames'>): boolean {
  try {
    const end = walkers[format]?.(bytes, frames > 1);
    return end !== undefined && bytes.length - end <= maxPaddingBytes;
  } catch (error) {
    // A part claims to go on past the end of the file.
    if (codeOf(error) === 'ERR_OUT_OF_RANGE' || codeOf(error) === 'ERR_BUFFER_OUT_OF_BOUNDS') return false;
    throw error;
  }
}
