import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { oneByOne } from '../batcher.js';
import { floats, Session } from '../onnx/runtime.js';
import { resize, type Normalization, type Raster } from '../raster.js';
import type { ModelLoader } from '../threads/model-thread.js';
import { logTotal } from '../vectors.js';

/** A model's `safelight.json`. Without one, it is taken to be like BiRefNet. */
interface Description extends Normalization {
  /** For the record, where it is not what its folder says. */
  name?: string;
  side: number;
  activation: 'sigmoid' | 'softmax' | 'none';
  /** Of a classifier: the category that each output stands for, or null for a harmless one. */
  categories?: (string | null)[];
}

const birefnet: Description = {
  side: 1024,
  mean: [123.675, 116.28, 103.53],
  deviation: [58.395, 57.12, 57.375],
  activation: 'sigmoid',
};

export interface PictureOutput extends Pick<Description, 'name' | 'side' | 'categories'> {
  /** From 0 to 1: one for each pixel of a mask, or for each category. */
  values: Float32Array;
}

/** Any model that takes one square picture. */
export const picture: ModelLoader<[string], Raster, PictureOutput> = async ([folder], placement) => {
  const own = join(folder, 'safelight.json');
  const nested = join(folder, 'onnx/model.onnx');
  const description = {
    ...birefnet,
    ...(existsSync(own) && (JSON.parse(readFileSync(own, 'utf8')) as Partial<Description>)),
  };
  const { side, activation, categories, channelsLast } = description;
  const session = await Session.open(existsSync(nested) ? nested : join(folder, 'model.onnx'), placement);
  const shape = channelsLast ? [1, side, side, 3] : [1, 3, side, side];
  const activate = (data: Float32Array): Float32Array => {
    const total = activation === 'softmax' ? logTotal(data) : 0;
    if (activation === 'sigmoid') return data.map((value) => 1 / (1 + Math.exp(-value)));
    return activation === 'softmax' ? data.map((value) => Math.exp(value - total)) : data;
  };
  return (pictures) =>
    oneByOne(pictures, async (raster) => {
      const input = floats(resize(raster, side, side, description), shape);
      return { values: activate(await session.runPlain(input)), name: description.name, side, categories };
    });
};
