import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Graph } from '../../libs/engines/inference/onnx/graph.js';

export const colourModel = 'test/colours';

/**
 * Writes the ONNX files of a picture model that shares nothing with SigLIP, and gives its manifest. A picture's vector
 * is its mean colour, and the words "red", "green" and "blue" are the axes.
 */
export function writeColourModel(models: string) {
  const folder = join(models, colourModel);
  mkdirSync(folder, { recursive: true });

  const pictures = new Graph(new Map());
  const patches = pictures.reshape(pictures.input('pixel_values', 'float32'), [0, -1, 3]);
  writeFileSync(join(folder, 'vision.onnx'), pictures.encode({ unused: pictures.float(0), patches }));

  const texts = new Graph(new Map());
  const table = texts.floats(Float32Array.of(-0.01, -0.01, -0.01, 1, 0, 0, 0, 1, 0, 0, 0, 1), [4, 3]);
  const words = texts.op('Gather', [table, texts.input('input_ids', 'int32')]);
  writeFileSync(join(folder, 'text.onnx'), texts.encode({ words }));

  const vocabulary = { '[UNK]': 0, red: 1, green: 2, blue: 3 };
  const tokenizer = {
    model: { type: 'WordPiece', unk_token: '[UNK]', continuing_subword_prefix: '##', vocab: vocabulary },
    pre_tokenizer: { type: 'Whitespace' },
    normalizer: null,
    post_processor: null,
    decoder: null,
    added_tokens: [],
  };
  writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(tokenizer));

  const calibration = { midpoint: 0.9, steepness: 50 };
  return {
    dimensions: 3,
    picture: {
      file: 'vision.onnx',
      output: 'patches',
      side: 8,
      fit: 'cover',
      mean: [0, 0, 0],
      deviation: [255, 255, 255],
      channelsLast: true,
    },
    text: { file: 'text.onnx', tokens: 8, lowercase: true },
    calibration: { query: calibration, similar: calibration },
  };
}
