import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { oneByOne } from '../batcher.js';
import { bertGraph, type BertConfig } from '../networks/bert.js';
import { ids, Session, unstack } from '../onnx/runtime.js';
import { readTensor, readTensorTable, type Weights } from '../onnx/safetensors.js';
import type { ModelLoader } from '../threads/model-thread.js';
import { loadTokenizer, truncate } from '../tokenizer.js';
import { dot } from '../vectors.js';

export interface QueryAndPassage {
  query: string;
  passage: string;
}

const maxQueryTokens = 64;
const maxTokens = 384;

/** One of the classifier's two small layers, which take less time here than a call to the runtime would. */
function layerOf(weights: Weights, name: string): (input: Float32Array) => Float32Array {
  const read = (part: string): Float32Array => {
    const tensor = weights.get(`classifier.${name}.${part}`);
    if (!tensor) throw new Error(`The reranking model has no classifier.${name}.${part}`);
    return readTensor(tensor);
  };
  const bias = read('bias');
  const rows = unstack(read('weight'), bias.length);
  return (input) => Float32Array.from(rows, (row, at) => dot(row, input) + (bias[at] ?? 0));
}

/** A RoBERTa cross-encoder. It reads a query and a passage together, and gives the logit that the passage answers it. */
export const reranking: ModelLoader<[string], QueryAndPassage, number> = async ([folder], placement) => {
  const path = join(folder, 'model.safetensors');
  const config = JSON.parse(await readFile(join(folder, 'config.json'), 'utf8')) as BertConfig;
  const stored = await readTensorTable(path);
  const weights: Weights = new Map(Array.from(stored, ([name, tensor]) => [name.replace(/^roberta\./, ''), tensor]));
  const session = await Session.open(
    { graph: bertGraph(config, weights, placement.precision), weights: path },
    placement,
  );
  const tokenizer = await loadTokenizer(join(folder, 'tokenizer.json'));
  const hidden = layerOf(weights, 'dense');
  const output = layerOf(weights, 'out_proj');
  return (pairs) =>
    oneByOne(pairs, async ({ query, passage }) => {
      const first = truncate(tokenizer.encode(query), maxQueryTokens);
      // The second text begins with the first one's end mark, in place of a start mark.
      const tokens = truncate([...first, ...first.slice(-1), ...tokenizer.encode(passage).slice(1)], maxTokens);
      const shape = [1, tokens.length];
      const { data, width } = await session.runFor({
        input_ids: ids(tokens, shape),
        attention_mask: ids(
          tokens.map(() => 1),
          shape,
        ),
      });
      return output(hidden(data.subarray(0, width)).map(Math.tanh))[0] ?? 0;
    });
};
