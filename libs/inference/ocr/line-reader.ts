import { inGroups } from '../batcher.js';
import type { Session } from '../onnx/runtime.js';
import { centred, sample, type Affine, type Raster } from '../raster.js';
import { indexOfLargest } from '../vectors.js';
import type { Region } from './regions.js';

export interface Line extends Region {
  picture: Raster;
}

export interface ReadLine extends Line {
  text: string;
  confidence: number;
}

const [lineHeight, maxWidth] = [48, 3200];

function transformOf({ x, y, length, thickness, angle }: Region, width: number): Affine {
  const [cos, sin, along, across] = [Math.cos(angle), Math.sin(angle), length / width, thickness / lineHeight];
  const [left, top] = [x - (cos * length - sin * thickness) / 2, y - (sin * length + cos * thickness) / 2];
  return [cos * along, -sin * across, left, sin * along, cos * across, top];
}

/** Each step names a character or a blank. A character that lasts several steps is there once. */
function spell(scores: Float32Array, alphabet: string[]): Pick<ReadLine, 'text' | 'confidence'> {
  let [text, sum, count] = ['', 0, 0];
  for (let [at, last] = [0, 0]; at < scores.length; at += alphabet.length) {
    const index = indexOfLargest(scores.subarray(at, at + alphabet.length));
    if (index && index !== last)
      [text, sum, count] = [text + (alphabet[index] ?? ''), sum + (scores[at + index] ?? 0), count + 1];
    last = index;
  }
  return { text: text.trim(), confidence: count && sum / count };
}

/** Reads lines of text with PP-OCR's recognizer. */
export class LineReader {
  constructor(
    private readonly session: Session,
    private readonly alphabet: string[],
    private readonly batchSize: number,
  ) {}

  async read(lines: Line[]): Promise<ReadLine[]> {
    const upright = await this.readAsGiven(lines);
    // It may be upside down, or run up the page and not down.
    const doubtful = upright.filter(({ confidence, length, thickness }) => confidence < 0.85 && length > 3 * thickness);
    const turned = await this.readAsGiven(doubtful.map((line) => ({ ...line, angle: line.angle + Math.PI })));
    return upright.map((line) => {
      const other = turned[doubtful.indexOf(line)];
      return other && other.confidence > line.confidence + 0.1 ? other : line;
    });
  }

  private readAsGiven(lines: Line[]): Promise<ReadLine[]> {
    // Lines share a batch when they are stretched to one width, which is at most an eighth more than their own.
    const widthOf = ({ length, thickness }: Line): number => {
      const width = (length / thickness) * lineHeight;
      const step = this.batchSize > 1 ? Math.max(8, 2 ** Math.floor(Math.log2(width / 8))) : 8;
      return Math.min(maxWidth, Math.ceil(width / step) * step);
    };
    return inGroups(lines, { size: this.batchSize, by: widthOf }, async (group) => {
      const width = widthOf(group[0]);
      const inputs = group.map((line) =>
        sample(line.picture, width, lineHeight, transformOf(line, width), { ...centred, bgr: true }),
      );
      const scores = await this.session.runEach(inputs, [3, lineHeight, width]);
      return group.map((line, index) => ({ ...line, ...spell(scores[index] ?? new Float32Array(), this.alphabet) }));
    });
  }
}
