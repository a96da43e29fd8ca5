import { Decoder } from '../onnx/decoder.js';
import { Graph } from '../onnx/graph.js';
import type { Weights } from '../onnx/safetensors.js';
import { Transformer } from '../onnx/transformer.js';
import type { Precision } from '../precision.js';
import { encodePatches } from './siglip.js';

/** As in the publisher's config.json. */
export interface LlamaConfig {
  hidden_size: number;
  num_attention_heads: number;
  num_key_value_heads: number;
  rms_norm_eps: number;
  rope_theta: number;
}

export interface VisionConfig {
  scale_factor: number;
  vision_config: { hidden_size: number; num_attention_heads: number; image_size: number; layer_norm_eps: number };
}

export const maxPositions = 2048;

/** The cosines and sines of each position's angles. */
function rotaryTables(net: Transformer, theta: number): string[] {
  const half = net.shape.width / net.shape.heads / 2;
  const angleAt = (index: number): number => Math.floor(index / half) * theta ** (-(index % half) / half);
  const angles = Float32Array.from({ length: maxPositions * half }, (_, index) => angleAt(index));
  return [Math.cos, Math.sin].map((wave) => net.narrow(net.graph.floats(angles.map(wave), [maxPositions, half])));
}

function decoderLayer(net: Decoder, input: string, layer: string, rotary: string[]): string {
  const attended = net.selfAttention(net.norm(input, `${layer}.input_layernorm`), `${layer}.self_attn`, rotary);
  const x = net.add(input, net.linear(attended, `${layer}.self_attn.o_proj.`));
  const normed = net.norm(x, `${layer}.post_attention_layernorm`);
  const gate = net.graph.op('ms.QuickGelu', [net.linear(normed, `${layer}.mlp.gate_proj.`)], { alpha: { float: 1 } });
  const hidden = net.graph.op('Mul', [gate, net.linear(normed, `${layer}.mlp.up_proj.`)]);
  return net.add(x, net.linear(hidden, `${layer}.mlp.down_proj.`));
}

/**
 * Greedy generation for a batch of prompts, until each has given one of `stopTokens` or `maxTokens` are written.
 *
 * `words` is the ids of all prompts, and `features` the rows that stand for their pictures. `prompts` is
 * `[batch, longest]` indexes into those two lists end to end, with `lengths` of them in use. Gives `[steps, batch]` ids.
 */
export function llamaGraph(
  config: LlamaConfig,
  { stack, stopTokens }: { stack: string; stopTokens: number[] },
  weights: Weights,
  precision: Precision,
): Uint8Array {
  const outer = new Graph(weights);
  const table = `${stack}.embed_tokens.`;
  const head = outer.shapeOf('lm_head.weight').length > 0 ? 'lm_head.' : table;
  const shape = {
    width: config.hidden_size,
    heads: config.num_attention_heads,
    keyHeads: config.num_key_value_heads,
    epsilon: config.rms_norm_eps,
    precision,
  };
  const words = outer.lookUp(`${table}weight`, outer.input('words', 'int64'));
  const embeddings = outer.op('Concat', [words, outer.input('features', 'float32')], { axis: 0 });
  const prompts = outer.op('Gather', [embeddings, outer.input('prompts', 'int64')]);
  const lengths = outer.input('lengths', 'int64');
  const lastOfPrompts = outer.reshape(outer.op('Sub', [lengths, outer.integer(1)]), [-1, 1]);
  const zeros = outer.op('Mul', [lastOfPrompts, outer.integer(0)]);

  const [tokens = ''] = outer.loop(outer.input('maxTokens', 'int64'), (body) => {
    const { graph, carry } = body;
    const net = new Decoder(outer, body, shape, lengths);
    const input = carry(prompts, 'float32');
    const last = carry(lastOfPrompts, 'int64');
    const written = carry(zeros, 'int64');
    const stopped = carry(outer.cast(zeros, 'bool'), 'bool');

    const rotary = rotaryTables(net, config.rope_theta);
    let x = net.rows(input.value);
    for (const layer of graph.layers(`${stack}.layers`)) x = decoderLayer(net, x, layer, rotary);
    const final = graph.op('GatherND', [net.bySequence(x), last.value], { batch_dims: 1 });
    const logits = net.linear(net.norm(final, `${stack}.norm`), head);
    // Small models fall into loops, so no run of four tokens may come twice.
    const allowed = graph.op('ms.NGramRepeatBlock', [written.value, logits], { ngram_size: 4 });
    const token = graph.op('ArgMax', [allowed], { axis: 1 });

    const stops = graph.cast(graph.op('Equal', [token, graph.integers(stopTokens)]), 'float32');
    const finished = graph.op('Or', [stopped.value, graph.cast(graph.op('ReduceMax', [stops], { axes: [1] }), 'bool')]);
    input.set(graph.lookUp(`${table}weight`, token));
    last.set(graph.op('Mul', [last.value, graph.integer(0)]));
    written.set(graph.op('Concat', [written.value, token], { axis: 1 }));
    stopped.set(finished);
    return { finished, emit: [token] };
  });
  return outer.encode({ tokens });
}

/** SmolVLM's vision encoder: pictures to the `features` that its language model reads. Each joins a square of patches. */
export function visionGraph(
  { scale_factor: square, vision_config: vision }: VisionConfig,
  weights: Weights,
  precision: Precision,
): Uint8Array {
  const graph = new Graph(weights);
  const { hidden_size: width, num_attention_heads: heads, layer_norm_eps: epsilon } = vision;
  const net = new Transformer(graph, { width, heads, epsilon, precision, byRows: /layers/ });
  const { encoded, tokens } = encodePatches(net, 'model.vision_model');
  const across = Math.sqrt(tokens) / square;
  const side = square * vision.hidden_size;
  const squares = graph.op('Transpose', [graph.reshape(encoded, [-1, square, across, side])], { perm: [0, 2, 1, 3] });
  return graph.encode({
    output: net.linear(graph.reshape(squares, [-1, square * side]), 'model.connector.modality_projection.proj.'),
  });
}
