import { oneByOne } from '../batcher.js';
import type { ConvolutionalNetwork, Padding } from '../onnx/convolutional.js';
import { centred, sample, type Raster } from '../raster.js';
import { indexOfLargest } from '../vectors.js';
import { transformOf, type Region } from './regions.js';

export interface ReadLine extends Region {
  text: string;
  confidence: number;
}

const lineHeight = 48;
const maxWidth = 3200;
/** The recognizer reads a line in steps of this many pixels. */
const stepWidth = 8;

export const linePadding: Padding = {
  canvasFor: ({ width, height }) => ({ width: [400, 800, 1600].find((canvas) => canvas >= width) ?? maxWidth, height }),
  fill: 'copies',
};

/** Each step names a character or a blank. A character that lasts several steps is there once. */
function spell(scores: Float32Array, alphabet: string[]): Pick<ReadLine, 'text' | 'confidence'> {
  let text = '';
  let sum = 0;
  let count = 0;
  let last = 0;
  for (let at = 0; at < scores.length; at += alphabet.length) {
    const index = indexOfLargest(scores.subarray(at, at + alphabet.length));
    if (index && index !== last) {
      text += alphabet[index] ?? '';
      sum += scores[at + index] ?? 0;
      count++;
    }
    last = index;
  }
  return { text: text.trim(), confidence: count && sum / count };
}

/** PP-OCR skips the letters that it does not know, and is sure of the rest. */
export const isSparse = ({ text, length, thickness }: ReadLine): boolean =>
  text.replaceAll(' ', '').length < 0.6 * (length / thickness);

/** Reads lines of text with PP-OCR's recognizer. */
export class LineReader {
  constructor(
    private readonly recognizer: ConvolutionalNetwork,
    private readonly alphabet: string[],
  ) {}

  read(picture: Raster, lines: Region[]): Promise<ReadLine[]> {
    return oneByOne(lines, async (line) => {
      const upright = await this.readAsGiven(picture, line);
      if (upright.confidence >= 0.85 || line.length <= 3 * line.thickness) return upright;
      // It may be upside down, or run up the page and not down.
      const turned = await this.readAsGiven(picture, { ...line, angle: line.angle + Math.PI });
      // A line in a script that it lacks reads badly either way, and must stay as it is for the next reader.
      return turned.confidence > Math.max(0.85, upright.confidence + 0.1) && !isSparse(turned) ? turned : upright;
    });
  }

  private async readAsGiven(picture: Raster, line: Region): Promise<ReadLine> {
    const width = Math.min(maxWidth, Math.ceil(((line.length / line.thickness) * lineHeight) / stepWidth) * stepWidth);
    const input = sample(picture, width, lineHeight, transformOf(line, width, lineHeight), { ...centred, bgr: true });
    const { first: scores } = await this.recognizer.run(input, { width, height: lineHeight });
    return { ...line, ...spell(scores.subarray(0, (width / stepWidth) * this.alphabet.length), this.alphabet) };
  }
}
