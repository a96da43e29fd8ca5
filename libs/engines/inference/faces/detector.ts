import type { Size } from '#platform';
import type { ConvolutionalNetwork, Padding } from '../onnx/convolutional.js';
import { resize, unchanged, type Raster } from '../raster.js';
import { suppressOverlaps, type Detection, type Point } from './geometry.js';

const leastScore = 0.7;

/** YuNet sees faces of about 10 to 300 pixels, so a picture is shown at two sizes. These are its longer sides. */
const overviewSide = 640;
const closeSide = 1700;
/** In pixels of the close view. A larger face is left to the overview. */
const maxCloseWidth = 90;

const padded = (length: number): number => Math.ceil(length / 32 - 1e-6) * 32;

export const detectorPadding: Padding = {
  canvasFor: ({ width, height }) => {
    const side = Math.max(width, height) > overviewSide ? padded(closeSide) : overviewSide;
    return { width: side, height: side };
  },
  fill: 'zeros',
};

/** `scale` is the pixels of the picture for each of the canvas's. */
function decode(scale: number, { width }: Size, stride: number, outputs: (Float32Array | undefined)[]): Detection[] {
  const [classes = [], objects = [], boxes = [], marks = []] = outputs;
  const across = width / stride;
  const step = stride * scale;
  const found: Detection[] = [];
  for (let cell = 0; cell < classes.length; cell++) {
    const score = Math.sqrt((classes[cell] ?? 0) * (objects[cell] ?? 0));
    if (!(score >= leastScore)) continue;
    const point = (values: ArrayLike<number>, at: number): Point => [
      ((cell % across) + (values[at] ?? 0)) * step,
      (Math.floor(cell / across) + (values[at + 1] ?? 0)) * step,
    ];
    const [x, y] = point(boxes, 4 * cell);
    const wide = Math.exp(boxes[4 * cell + 2] ?? 0) * step;
    const high = Math.exp(boxes[4 * cell + 3] ?? 0) * step;
    const points = [0, 2, 4, 6, 8].map((at) => point(marks, 10 * cell + at));
    found.push({ score, left: x - wide / 2, top: y - high / 2, width: wide, height: high, points });
  }
  return found;
}

async function detect(detector: ConvolutionalNetwork, picture: Raster, scale: number): Promise<Detection[]> {
  const width = padded(picture.width / scale);
  const height = padded(picture.height / scale);
  const input = resize(picture, width, height, { ...unchanged, bgr: true }, [scale, scale]);
  const { outputs, canvas } = await detector.run(input, { width, height });
  const outputsAt = (stride: number): Float32Array[] =>
    ['cls', 'obj', 'bbox', 'kps'].map((name) => outputs[`${name}_${stride}`]?.data as Float32Array);
  return [8, 16, 32].flatMap((stride) => decode(scale, canvas, stride, outputsAt(stride)));
}

/** The faces of a picture, in its own pixels, the most certain first. */
export async function detectFaces(detector: ConvolutionalNetwork, picture: Raster): Promise<Detection[]> {
  const longest = Math.max(picture.width, picture.height);
  const overview = await detect(detector, picture, longest / overviewSide);
  const scale = Math.max(1, longest / closeSide);
  const close = longest > 1.3 * overviewSide ? await detect(detector, picture, scale) : [];
  return suppressOverlaps([...overview, ...close.filter(({ width }) => width < maxCloseWidth * scale)]);
}
