import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { oneByOne } from '../batcher.js';
import { filesOf } from '../catalog.js';
import { detectFaces, detectorPadding } from '../faces/detector.js';
import { alignedCrop, poseOf, type Box, type Detection } from '../faces/geometry.js';
import { ConvolutionalNetwork } from '../onnx/convolutional.js';
import { withFreeShapes } from '../onnx/format.js';
import { floats, Session, type Source } from '../onnx/runtime.js';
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

/** A picture, and how many of its faces are wanted, the most certain first. */
export type FaceSearch = Raster & { maxFaces?: number };

const certain = 0.86;
const defaultMaxFaces = 500;
const minRecognizedPixels = 24;
const minDoubtedPixels = 16;
const alignedSide = 112;

function boxOf(face: Detection, { width, height }: Raster): Box {
  const left = Math.max(0, face.left) / width;
  const top = Math.max(0, face.top) / height;
  const right = Math.min(1, (face.left + face.width) / width);
  const bottom = Math.min(1, (face.top + face.height) / height);
  return { left, top, width: right - left, height: bottom - top };
}

/** YuNet finds faces, and SFace tells whose they are. */
export const faces: ModelLoader<[string, string], FaceSearch, FoundFace[]> = async (folders, placement) => {
  const read = (path: string): Source => ({ graph: withFreeShapes(readFileSync(path)), weights: path });
  const finder = read(join(folders[0], ...filesOf('faceDetectionModel')));
  const detector = await ConvolutionalNetwork.open(finder, placement, detectorPadding);
  const recognizer = await Session.open(read(join(folders[1], ...filesOf('faceRecognitionModel'))), placement);

  async function describe(face: Detection, picture: Raster): Promise<FoundFace> {
    const { score, points, width } = face;
    const found = { box: boxOf(face, picture), score, confirmed: score >= certain, ...poseOf(points) };
    if (!found.confirmed || width < minRecognizedPixels) return found;
    const aligned = sample(picture, alignedSide, alignedSide, alignedCrop(points), unchanged);
    return { ...found, vector: unit(await recognizer.runPlain(floats(aligned, [1, 3, alignedSide, alignedSide]))) };
  }

  return (pictures) =>
    oneByOne(pictures, async (picture) => {
      const likely = (await detectFaces(detector, picture))
        .slice(0, picture.maxFaces ?? defaultMaxFaces)
        .filter(({ score, width }) => score >= certain || width >= minDoubtedPixels);
      return (await oneByOne(likely, (face) => describe(face, picture))).sort((a, b) => a.box.left - b.box.left);
    });
};
