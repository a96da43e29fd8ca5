import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Missing } from '#platform';
import { oneByOne } from '../batcher.js';
import { filesOf } from '../catalog.js';
import { linePadding, LineReader, type ReadLine } from '../ocr/line-reader.js';
import { readOtherScripts } from '../ocr/other-scripts.js';
import { findRegions, readingOrder, type Region } from '../ocr/regions.js';
import { ConvolutionalNetwork, type Padding } from '../onnx/convolutional.js';
import { metadataOf } from '../onnx/format.js';
import { centred, resize, type Raster } from '../raster.js';
import type { ModelLoader } from '../threads/model-thread.js';

/** The detector's input has the area of a square of one of these sides. Most photos need only the first. */
const sides = { screening: 448, usual: 640, dense: 1280 };
const manyLines = 12;
const maxLines = 600;

/** Nearly every picture gets one of two squares. What is too long for them is narrow, and gets 4096 by 1024. */
const detectorPadding: Padding = {
  canvasFor: ({ width, height }) => {
    const longest = Math.max(width, height);
    const rounded = (length: number): number => 2 ** Math.ceil(Math.log2(Math.max(1024, length)));
    return longest > 2048
      ? { width: rounded(width), height: rounded(height) }
      : { width: rounded(longest), height: rounded(longest) };
  },
  fill: 'copies',
};

async function linesAt(detector: ConvolutionalNetwork, picture: Raster, side: number): Promise<Region[]> {
  const scale = Math.max(0.5, Math.sqrt(picture.width * picture.height) / side);
  const padded = (length: number): number => Math.ceil(length / scale / 32) * 32;
  const width = padded(picture.width);
  const height = padded(picture.height);
  const input = resize(picture, width, height, { ...centred, bgr: true }, [scale, scale]);
  const { first: likelihoods, canvas } = await detector.run(input, { width, height });
  // The map is cropped in place, to the picture's part of the canvas.
  for (let y = 1; y < height; y++) likelihoods.copyWithin(y * width, y * canvas.width, y * canvas.width + width);
  return findRegions(likelihoods.subarray(0, width * height), width)
    .slice(0, maxLines)
    .map(({ x, y, length, thickness, ...rest }) => ({
      ...rest,
      x: x * scale,
      y: y * scale,
      length: length * scale,
      thickness: thickness * scale,
    }));
}

/** Looks again, more closely, for as long as what it finds calls for it. */
async function findLines(detector: ConvolutionalNetwork, picture: Raster, side = sides.screening): Promise<Region[]> {
  const lines = await linesAt(detector, picture, side);
  if (lines.length > manyLines) return side < sides.dense ? findLines(detector, picture, sides.dense) : lines;
  // A region this large was seen well enough. It is also what the detector makes of many photos with no text.
  const isLarge = ({ thickness }: Region): boolean => thickness > Math.min(picture.width, picture.height) / 8;
  return side < sides.usual && !lines.every(isLarge) ? findLines(detector, picture, sides.usual) : lines;
}

const isRightToLeft = (lines: ReadLine[]): boolean =>
  lines.filter(({ text }) => /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text)).length > lines.length / 2;

const mirrored = (line: ReadLine): ReadLine => ({ ...line, x: -line.x, angle: -line.angle });

export interface Recognized {
  text: string;
  /** What has the shape of a line of text, and could not be read. */
  illegibleLines: number;
}

/** PP-OCR: one model finds lines of text, and another reads each. Tesseract reads the scripts that it lacks. */
export const ocr: ModelLoader<[string], Raster, Recognized> = async ([folder], placement) => {
  const [detectorPath = '', readerPath = ''] = filesOf('ocrModel').map((name) => join(folder, name));
  const detector = await ConvolutionalNetwork.open(detectorPath, placement, detectorPadding);
  const alphabet = ['', ...(metadataOf(readFileSync(readerPath)).character ?? '').replace(/\n$/, '').split('\n'), ' '];
  const reader = new LineReader(await ConvolutionalNetwork.open(readerPath, placement, linePadding), alphabet);
  return (pictures) =>
    oneByOne(pictures, async (picture) => {
      const first = await reader.read(picture, await findLines(detector, picture));
      const lines = await readOtherScripts(picture, first).catch((error: unknown) => {
        // The lines are then counted as illegible, and the doctor names what is missing.
        if (error instanceof Missing) return first;
        throw error;
      });
      // Textures give single characters.
      const legible = lines.filter(({ text, confidence }) => confidence >= (text.length > 2 ? 0.7 : 0.95));
      const rows = readingOrder(isRightToLeft(legible) ? legible.map(mirrored) : legible).map((row) =>
        row.map(({ text }) => text).join(' '),
      );
      const illegible = lines.filter((line) => !legible.includes(line) && line.length > 4 * line.thickness);
      return { text: rows.join('\n'), illegibleLines: illegible.length };
    });
};
