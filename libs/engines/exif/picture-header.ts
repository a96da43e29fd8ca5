import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import parseExif from 'exif-reader';
import { ExifTool } from 'exiftool-vendored';
import { withFolder } from '#platform';
import type { Tags } from './tags.js';

/** What the header of a PNG or a HEIF file says, and sharp does not report. */
export interface PictureHeader {
  /** By their numbers in ITU-T H.273. */
  codes?: { primaries: number; transfer: number };
  /** Of a PNG that is not marked as sRGB: the power that turns its samples into light. */
  gamma?: number;
  /** The same: x and y of red, green, blue and white. */
  chromaticities?: number[];
  frames?: number;
}

const points = ['Red', 'Green', 'Blue', 'WhitePoint'].flatMap((point) => [`${point}X`, `${point}Y`]);
const names = [
  'ColorProfiles',
  'ColorPrimaries',
  'TransferCharacteristics',
  'Gamma',
  'SRGBRendering',
  'AnimationFrames',
];
// A HEIF file may describe the colours of further images, such as a gain map, after those of its picture.
const readArgs = [
  '-n',
  '-a',
  '-G4',
  ...[...names, ...points].flatMap((name) => [`-PNG:${name}`, `-QuickTime:${name}`]),
];

/** It stays running for a while, as starting it takes twenty times as long as a reading. It keeps no program from ending. */
let tool: ExifTool | undefined;

/** `head` is the start of the file, which bounds the time that one file can take. */
export async function readPictureHeader(head: Buffer): Promise<PictureHeader> {
  tool ??= new ExifTool({ maxProcs: 1, maxIdleMsPerProcess: 60_000, taskTimeoutMillis: 20_000, ignoreShebang: true });
  const running = tool;
  const tags: Tags = await withFolder(async (folder) => {
    await writeFile(join(folder, 'head'), head);
    return { ...(await running.readRaw(join(folder, 'head'), { readArgs })) };
  });
  const first = (name: string): unknown => Object.entries(tags).find(([key]) => key.split(':').at(-1) === name)?.[1];
  const number = (name: string): number => Number(first(name));
  const hasCodes = number('ColorPrimaries') >= 0 && (first('ColorProfiles') ?? 'nclx') === 'nclx';
  const chromaticities = points.map(number);
  return {
    frames: number('AnimationFrames') || undefined,
    codes: hasCodes ? { primaries: number('ColorPrimaries'), transfer: number('TransferCharacteristics') } : undefined,
    ...(first('SRGBRendering') === undefined && {
      gamma: number('Gamma') || undefined,
      chromaticities: chromaticities.every((value) => value > 0) ? chromaticities : undefined,
    }),
  };
}

/** Cameras that are set to Adobe RGB embed no profile. They name DCF's option file, or give its primaries. */
export function saysAdobeRgb(exif: Buffer): boolean {
  try {
    const { Image: image, Photo: photo, Iop: interoperability } = parseExif(exif);
    const hasItsGreen = Math.abs((image?.PrimaryChromaticities?.[2] ?? 0) - 0.21) < 0.005;
    const isNamed = interoperability?.InteroperabilityIndex === 'R03' || photo?.ColorSpace === 2;
    // An editor that converts to sRGB says so here, and leaves the other tags.
    return photo?.ColorSpace !== 1 && (isNamed || hasItsGreen);
  } catch {
    // Damaged tags say nothing.
    return false;
  }
}
