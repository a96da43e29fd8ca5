import { inGroups } from '../batcher.js';
import { stack, unstack, type Session } from '../onnx/runtime.js';
import { resize, unchanged, type Raster } from '../raster.js';
import { suppressOverlaps, type Detection, type Point } from './geometry.js';

const leastScore = 0.7;

/** YuNet sees faces of about 10 to 300 pixels, so a picture is shown at two sizes. These are its longer sides. */
const [overviewSide, closeSide] = [640, 1700];
/** In pixels of the close view. A larger face is left to the overview. */
const maxCloseWidth = 90;

interface View {
  picture: Raster;
  /** Pixels of the picture for each of the input's. */
  scale: number;
  width: number;
  height: number;
}

function viewOf(picture: Raster, side: number): View {
  const scale = Math.max(picture.width, picture.height) / side;
  const padded = (length: number): number => Math.ceil(length / scale / 32 - 1e-6) * 32;
  return { picture, scale, width: padded(picture.width), height: padded(picture.height) };
}

function decode({ scale, width }: View, stride: number, outputs: (Float32Array | undefined)[]): Detection[] {
  const [classes = [], objects = [], boxes = [], marks = []] = outputs;
  const [across, step] = [width / stride, stride * scale];
  const found: Detection[] = [];
  for (let cell = 0; cell < classes.length; cell++) {
    const score = Math.sqrt((classes[cell] ?? 0) * (objects[cell] ?? 0));
    if (!(score >= leastScore)) continue;
    const point = (values: ArrayLike<number>, at: number): Point => [
      ((cell % across) + (values[at] ?? 0)) * step,
      (Math.floor(cell / across) + (values[at + 1] ?? 0)) * step,
    ];
    const [x, y] = point(boxes, 4 * cell);
    const [wide, high] = [Math.exp(boxes[4 * cell + 2] ?? 0) * step, Math.exp(boxes[4 * cell + 3] ?? 0) * step];
    const points = [0, 2, 4, 6, 8].map((at) => point(marks, 10 * cell + at));
    found.push({ score, left: x - wide / 2, top: y - high / 2, width: wide, height: high, points });
  }
  return found;
}

function detect(session: Session, views: View[]): Promise<Detection[][]> {
  return inGroups(views, { by: ({ width, height }) => `${width}x${height}` }, async (group) => {
    const [{ width, height }] = group;
    const inputs = group.map(({ picture, scale }) =>
      resize(picture, width, height, { ...unchanged, bgr: true }, [scale, scale]),
    );
    const outputs = await session.run({ input: stack(inputs, [3, height, width]) });
    return group.map((view, index) =>
      [8, 16, 32].flatMap((stride) =>
        decode(
          view,
          stride,
          ['cls', 'obj', 'bbox', 'kps'].map(
            (name) => unstack(outputs[`${name}_${stride}`]?.data as Float32Array, group.length)[index],
          ),
        ),
      ),
    );
  });
}

/** The faces of each picture, in its own pixels, the most certain first. */
export async function detectFaces(session: Session, pictures: Raster[]): Promise<Detection[][]> {
  const views = pictures.flatMap((picture) => {
    const longest = Math.max(picture.width, picture.height);
    const sides = longest > 1.3 * overviewSide ? [overviewSide, Math.min(longest, closeSide)] : [overviewSide];
    return sides.map((side) => ({ ...viewOf(picture, side), isClose: side > overviewSide }));
  });
  const found = await detect(session, views);
  return pictures.map((picture) =>
    suppressOverlaps(
      views.flatMap((view, index) =>
        view.picture === picture
          ? (found[index] ?? []).filter(({ width }) => !view.isClose || width < maxCloseWidth * view.scale)
          : [],
      ),
    ),
  );
}
