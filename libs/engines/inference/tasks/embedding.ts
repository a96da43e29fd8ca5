import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inGroups } from '../batcher.js';
import type { EmbeddingModel, PictureModel } from '../embedding-models.js';
import { bertGraph, type BertConfig } from '../networks/bert.js';
import { pictureGraph, textGraph } from '../networks/siglip.js';
import { Session, stack, unstack } from '../onnx/runtime.js';
import { readTensorTable, type Weights } from '../onnx/safetensors.js';
import { resize } from '../raster.js';
import type { ModelLoader, Placement } from '../threads/model-thread.js';
import { loadTokenizer, truncate } from '../tokenizer.js';
import { meanDirection } from '../vectors.js';

export interface Plan<Model = EmbeddingModel> {
  model: Model;
  folder: string;
}

type Inputs = Parameters<Session['run']>[0];

/** Runs a batch. `lengths` is how many of each input's tokens are not padding. */
type Network = (inputs: Inputs, count: number, lengths?: number[]) => Promise<Float32Array[]>;

/** An ONNX export runs as it is. Weights that were published without one get a graph from `build`. */
async function open(
  { model: { name, dimensions }, folder }: Plan,
  { file, output, pooling }: Pick<EmbeddingModel['text'], 'file' | 'output' | 'pooling'>,
  placement: Placement,
  build: (weights: Weights) => Uint8Array,
): Promise<{ session: Session; network: Network }> {
  const path = join(folder, file);
  const source = file.endsWith('.safetensors') ? { graph: build(await readTensorTable(path)), weights: path } : path;
  const session = await Session.open(source, placement);
  const network: Network = async (inputs, count, lengths) => {
    const { data, width } = await session.runFor(inputs, output);
    if (width !== dimensions) throw new Error(`${name} gives ${width} dimensions, and its manifest says ${dimensions}`);
    return unstack(data, count).map((rows, index) =>
      meanDirection(unstack(rows, rows.length / width).slice(0, pooling === 'first' ? 1 : lengths?.[index])),
    );
  };
  return { session, network };
}

/** The picture half of an image-text model. It takes RGB bytes, `model.picture.side` pixels square. */
export const pictures: ModelLoader<Plan<PictureModel>, Uint8Array, Float32Array> = async (plan, placement) => {
  const { picture, dimensions } = plan.model;
  const { side, channelsLast } = picture;
  const { session, network } = await open(plan, picture, placement, (weights) =>
    pictureGraph(dimensions, weights, placement.precision),
  );
  return (batch) =>
    inGroups(batch, session.takesBatches ? Infinity : 1, (group) => {
      const inputs = group.map((data) => {
        if (data.length !== 3 * side * side)
          throw new Error(`the model takes ${side} × ${side} RGB pixels, got ${data.length} bytes`);
        return resize({ data, width: side, height: side }, side, side, picture);
      });
      const input = stack(inputs, channelsLast ? [side, side, 3] : [3, side, side]);
      return network({ [session.inputNames[0] ?? '']: input }, group.length);
    });
};

/** The text half of an image-text model, or a model of passages. */
export const texts: ModelLoader<Plan, string, Float32Array> = async (plan, placement) => {
  const { model, folder } = plan;
  const { tokens, padId, lowercase } = model.text;
  const config = (): BertConfig => JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8')) as BertConfig;
  const { session, network } = await open(plan, model.text, placement, (weights) =>
    model.picture
      ? textGraph(model.dimensions, weights, placement.precision)
      : bertGraph(config(), weights, placement.precision),
  );
  const tokenizer = await loadTokenizer(join(folder, model.text.tokenizer));
  return (batch) =>
    inGroups(batch, session.takesBatches ? Infinity : 1, (group) => {
      const rows = group.map((text) => truncate(tokenizer.encode(lowercase ? text.toLowerCase() : text), tokens));
      const lengths = rows.map(({ length }) => length);
      const width = padId === undefined ? Math.max(...lengths) : tokens;
      const valueOf = (name: string, id?: number): number =>
        name.includes('mask') ? Number(id !== undefined) : name.includes('type') ? 0 : (id ?? padId ?? 0);
      const inputs = session.inputNames.map((name) => {
        const values = rows.flatMap((row) => Array.from({ length: width }, (_, at) => valueOf(name, row[at])));
        return [name, session.integersFor(name, values, [rows.length, width])] as const;
      });
      return network(Object.fromEntries(inputs), rows.length, lengths);
    });
};

export { texts as passages };
