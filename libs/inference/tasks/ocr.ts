import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inGroups } from '../batcher.js';
import { filesOf } from '../catalog.js';
import { LineReader, type Line } from '../ocr/line-reader.js';
import { findRegions, readingOrder } from '../ocr/regions.js';
import { metadataOf } from '../onnx/format.js';
import { Session } from '../onnx/runtime.js';
import { centred, resize, type Raster } from '../raster.js';
import type { ModelLoader } from '../threads/model-thread.js';

/** The detector's input has the area of a square of one of these sides. Most photos need only the first. */
const sides = { screening: 448, usual: 640, dense: 1280 };
const [manyLines, maxLines] = [12, 600];

/** For each pixel, how likely it is to be text. */
interface TextMap {
  picture: Raster;
  values: Float32Array;
  width: number;
  /** Pixels of the picture for each of the map's. */
  scale: number;
}

function mapText(detector: Session, pictures: Raster[], side: number): Promise<TextMap[]> {
  const views = pictures.map((picture) => {
    const scale = Math.max(0.5, Math.sqrt(picture.width * picture.height) / side);
    const padded = (length: number): number => Math.ceil(length / scale / 32) * 32;
    return { picture, scale, width: padded(picture.width), height: padded(picture.height) };
  });
  return inGroups(views, { by: ({ width, height }) => `${width}x${height}` }, async (group) => {
    const [{ width, height }] = group;
    const inputs = group.map(({ picture, scale }) =>
      resize(picture, width, height, { ...centred, bgr: true }, [scale, scale]),
    );
    const maps = await detector.runEach(inputs, [3, height, width]);
    return group.map((view, index) => ({ ...view, values: maps[index] ?? new Float32Array() }));
  });
}

const linesIn = ({ picture, values, width, scale }: TextMap): Line[] =>
  findRegions(values, width)
    .slice(0, maxLines)
    .map(({ x, y, length, thickness, angle }) => ({
      picture,
      x: x * scale,
      y: y * scale,
      length: length * scale,
      thickness: thickness * scale,
      angle,
    }));

/** A region this large was seen well enough. It is also what the detector makes of many photos with no text. */
const isLarge = ({ picture, thickness }: Line): boolean => thickness > Math.min(picture.width, picture.height) / 8;

/** The side at which to look again, if what was found at `side` calls for it. */
function closerSide(lines: Line[], side: number): number | undefined {
  if (lines.length > manyLines) return side < sides.dense ? sides.dense : undefined;
  return side < sides.usual && !lines.every(isLarge) ? sides.usual : undefined;
}

async function findLines(detector: Session, pictures: Raster[]): Promise<Line[]> {
  const found = new Map<Raster, Line[]>();
  const wanted = new Map<Raster, number | undefined>(pictures.map((picture) => [picture, sides.screening]));
  for (const side of Object.values(sides)) {
    const due = pictures.filter((picture) => wanted.get(picture) === side);
    for (const map of await mapText(detector, due, side)) {
      const lines = linesIn(map);
      found.set(map.picture, lines);
      wanted.set(map.picture, closerSide(lines, side));
    }
  }
  return [...found.values()].flat();
}

export interface Recognized {
  text: string;
  /** What has the shape of a line of text, and could not be read. */
  illegibleLines: number;
}

/** PP-OCR: one model finds lines of text, and another reads each. */
export const ocr: ModelLoader<[string], Raster, Recognized> = async ([folder], placement) => {
  const [detectorPath = '', readerPath = ''] = filesOf('ocrModel').map((name) => join(folder, name));
  const detector = await Session.open(detectorPath, placement);
  const alphabet = ['', ...(metadataOf(readFileSync(readerPath)).character ?? '').replace(/\n$/, '').split('\n'), ' '];
  const reader = new LineReader(
    await Session.open(readerPath, placement),
    alphabet,
    placement.device === 'cuda' ? 16 : 1,
  );
  return async (pictures) => {
    const lines = await reader.read(await findLines(detector, pictures));
    // Textures give single characters.
    const legible = lines.filter(({ text, confidence }) => confidence >= (text.length > 2 ? 0.7 : 0.95));
    const illegible = lines.filter((line) => !legible.includes(line) && line.length > 4 * line.thickness);
    return pictures.map((picture) => ({
      text: readingOrder(legible.filter((line) => line.picture === picture))
        .map((row) => row.map(({ text }) => text).join(' '))
        .join('\n'),
      illegibleLines: illegible.filter((line) => line.picture === picture).length,
    }));
  };
};
