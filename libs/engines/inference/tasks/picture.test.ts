import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InferenceModels } from '#inference';
import { withFolder } from '#platform';
import { pattern, referenceFor } from '../../../../test/support/reference.js';
import { Graph } from '../onnx/graph.js';

const { weights, masks } = referenceFor('birefnet');

// BiRefNet's own file runs as it was published, so what is ours to get wrong lies before and after it.
it.each([
  [1024, 1024, 0.0001],
  [640, 480, 0.002],
  // Shrinking keeps hard edges sharper than torchvision does.
  [1536, 1152, 0.01],
])("makes the mask of %i × %i pixels as BiRefNet's own code does around a network", (width, height, tolerance) =>
  withFolder(async (folder) => {
    const graph = new Graph(new Map());
    const kernel = graph.floats(Float32Array.from(weights), [1, 3, 1, 1]);
    const logits = graph.op('Conv', [graph.input('input_image', 'float32'), kernel]);
    const cutoutModel = 'onnx-community/BiRefNet_lite-ONNX';
    mkdirSync(join(folder, cutoutModel, 'onnx'), { recursive: true });
    writeFileSync(join(folder, cutoutModel, 'onnx/model.onnx'), graph.encode({ output_image: logits }));

    const models = new InferenceModels({
      cutoutModel,
      models: folder,
      cache: folder,
      device: 'cpu',
      inferenceBatch: 1,
    });
    const { values } = await models.cutout.run(pattern(width, height)).finally(() => models.onApplicationShutdown());
    const expected = masks.find((mask) => mask.width === width).values;
    const errors = expected.map((value, index) => Math.abs(value - values[5003 * index]));
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(tolerance);
  }),
);
