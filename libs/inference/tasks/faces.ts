import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inGroups } from '../batcher.js';
import { filesOf } from '../catalog.js';
import { detectFaces } from '../faces/detector.js';
import { alignment, poseOf, type Box, type Detection } from '../faces/geometry.js';
import { withFreeShapes } from '../onnx/format.js';
import { Session } from '../onnx/runtime.js';
import { sample, unchanged, type Raster } from '../raster.js';
import type { ModelLoader } from '../threads/model-thread.js';
import { unit } from '../vectors.js';

export interface FoundFace {
  /** In fractions of the picture. */
  box: Box;
  score: number;
  yaw: number;
  roll: number;
  /** A profile and a dog's head score alike, so a face that is not certain needs a second opinion. */
  confirmed: boolean;
  /** Missing where the face is too small or too doubtful to tell who it is. */
  vector?: Float32Array;
}

const certain = 0.86;
const [maxFaces, minRecognizedPixels, minDoubtedPixels, alignedSide] = [500, 24, 16, 112];

function boxOf(face: Detection, { width, height }: Raster): Box {
  const [left, top] = [Math.max(0, face.left) / width, Math.max(0, face.top) / height];
  return {
    left,
    top,
    width: Math.min(1, (face.left + face.width) / width) - left,
    height: Math.min(1, (face.top + face.height) / height) - top,
  };
}

/** YuNet finds faces, and SFace tells whose they are. */
export const faces: ModelLoader<[string, string], Raster, FoundFace[]> = async (folders, placement) => {
  const open = (path: string): Promise<Session> =>
    Session.open({ graph: withFreeShapes(readFileSync(path)), weights: path }, placement);
  const detector = await open(join(folders[0], ...filesOf('faceDetectionModel')));
  const recognizer = await open(join(folders[1], ...filesOf('faceRecognitionModel')));

  return async (pictures) => {
    const detections = await detectFaces(detector, pictures);
    const found = pictures.map((picture, index) =>
      (detections[index] ?? [])
        .slice(0, maxFaces)
        .filter(({ score, width }) => score >= certain || width >= minDoubtedPixels)
        .map((face) => ({ picture, face })),
    );
    const clear = found.flat().filter(({ face }) => face.score >= certain && face.width >= minRecognizedPixels);
    const vectors = await inGroups(clear, { size: placement.device === 'cuda' ? 64 : 4 }, (group) =>
      recognizer.runEach(
        group.map(({ picture, face }) => sample(picture, alignedSide, alignedSide, alignment(face.points), unchanged)),
        [3, alignedSide, alignedSide],
      ),
    );
    return found.map((entries) =>
      entries
        .map((entry): FoundFace => {
          const [{ picture, face }, vector] = [entry, vectors[clear.indexOf(entry)]];
          const { score, points } = face;
          const box = boxOf(face, picture);
          return { box, score, confirmed: score >= certain, vector: vector && unit(vector), ...poseOf(points) };
        })
        .sort((a, b) => a.box.left - b.box.left),
    );
  };
};
