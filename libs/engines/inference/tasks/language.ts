import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { llamaGraph, visionGraph, type LlamaConfig, type VisionConfig } from '../networks/llama.js';
import { columnOf, floats, ids, paddedIds, Session } from '../onnx/runtime.js';
import { readTensorTable } from '../onnx/safetensors.js';
import { centred, resize, type Raster } from '../raster.js';
import type { ModelLoader } from '../threads/model-thread.js';
import { loadTokenizer } from '../tokenizer.js';

/** The prompt is `before`, a picture's features or a text, and `after`. A text that is too long is cut. */
export interface Prompt {
  before: string;
  subject: Float32Array | string;
  after: string;
  maxTokens: number;
}

type Config = LlamaConfig & VisionConfig & { text_config?: LlamaConfig };

const maxSubjectTokens = 600;

const configIn = (folder: string): Config => JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8')) as Config;

/** SmolVLM's vision encoder, which turns a picture into the subject of a prompt. */
export const vision: ModelLoader<[string], Raster, Float32Array> = async ([folder], placement) => {
  const config = configIn(folder);
  const weights = join(folder, 'model.safetensors');
  if (!config.text_config) throw new Error('SAFELIGHT_CAPTION_MODEL must be a model that can look at pictures');
  const graph = visionGraph(config, await readTensorTable(weights), placement.precision);
  const session = await Session.open({ graph, weights }, placement);
  const side = config.vision_config.image_size;
  const square = (picture: Raster): Float32Array => resize(picture, side, side, centred);
  return (pictures) => session.runEach(pictures.map(square), [3, side, side]);
};

/** A language model of Llama's design: SmolLM2, or the one inside SmolVLM. */
export const generation: ModelLoader<[string], Prompt, string> = async ([folder], placement) => {
  const config = configIn(folder);
  const weights = join(folder, 'model.safetensors');
  const { encode, decode, controls } = await loadTokenizer(join(folder, 'tokenizer.json'));
  const language = config.text_config ?? config;
  const layout = { stack: config.text_config ? 'model.text_model' : 'model', stopTokens: [...controls] };
  const graph = llamaGraph(language, layout, await readTensorTable(weights), placement.precision);
  const session = await Session.open({ graph, weights }, placement);
  const width = language.hidden_size;

  return async (batch) => {
    const words: number[] = [];
    const pictures = batch.flatMap(({ subject }) => (typeof subject === 'string' ? [] : [subject]));
    const features = new Float32Array(pictures.reduce((sum, { length }) => sum + length, 0));
    const place = (tokens: number[]): number[] => tokens.map((token) => words.push(token) - 1);
    let filled = 0;
    const placeSubject = (subject: Prompt['subject']): number[] => {
      // A document that spells a control token must not be able to end its turn.
      if (typeof subject === 'string') {
        const harmless = encode(subject).filter((id) => !controls.has(id));
        return place(harmless.slice(0, maxSubjectTokens));
      }
      // The features follow all the words, so they are counted from the end.
      const first = (filled - features.length) / width;
      features.set(subject, filled);
      filled += subject.length;
      return Array.from({ length: subject.length / width }, (_, row) => first + row);
    };
    const prompts = batch.map(({ before, subject, after }) => [
      ...place(encode(before)),
      ...placeSubject(subject),
      ...place(encode(after)),
    ]);

    const { tokens } = await session.run({
      words: ids(words),
      features: floats(features, [features.length / width, width]),
      prompts: paddedIds(prompts),
      lengths: ids(prompts.map(({ length }) => length)),
      maxTokens: ids([Math.max(...batch.map(({ maxTokens }) => maxTokens))], []),
    });
    return batch.map(({ maxTokens }, index) => {
      const written = columnOf(tokens, index).slice(0, maxTokens);
      const stop = written.findIndex((token) => controls.has(token));
      return decode(stop < 0 ? written : written.slice(0, stop)).trim();
    });
  };
};
