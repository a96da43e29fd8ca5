import { Decoder } from '../onnx/decoder.js';
import { Graph } from '../onnx/graph.js';
import type { Weights } from '../onnx/safetensors.js';
import { Transformer } from '../onnx/transformer.js';
import type { Precision } from '../precision.js';
import { chooseToken, preambleLength, type WhisperTokens } from './whisper-rules.js';

/** As in the publisher's config.json. */
export interface WhisperConfig {
  d_model: number;
  decoder_attention_heads: number;
  num_mel_bins: number;
  vocab_size: number;
}

const frames = 1500;
const maxTokens = 224;

function feedForward(net: Transformer, x: string, layer: string): string {
  const hidden = net.graph.op('ms.Gelu', [net.linear(net.norm(x, `${layer}.final_layer_norm`), `${layer}.fc1.`)]);
  return net.add(x, net.linear(hidden, `${layer}.fc2.`));
}

/** Gives the keys and values that each layer of the decoder attends to. */
function encode(net: Transformer, spectrograms: string): Map<string, string[]> {
  const { graph, shape } = net;
  const convolve = (x: string, stride: number): string => {
    const kernel = ['weight', 'bias'].map((part) => graph.weight(`model.encoder.conv${stride}.${part}`));
    return graph.op('ms.Gelu', [graph.op('Conv', [x, ...kernel], { strides: [stride], pads: [1, 1] })]);
  };
  const convolved = graph.op('Transpose', [convolve(convolve(spectrograms, 1), 2)], { perm: [0, 2, 1] });
  let x = net.rows(net.add(convolved, graph.weight('model.encoder.embed_positions.weight')));
  for (const layer of graph.layers('model.encoder.layers')) {
    const parts = net
      .project(net.norm(x, `${layer}.self_attn_layer_norm`), `${layer}.self_attn`)
      .map((part) => net.sequences(part, frames));
    x = feedForward(net, net.add(x, net.attend(parts, `${layer}.self_attn`)), layer);
  }
  const encoded = net.norm(x, 'model.encoder.layer_norm');
  const byHead = (name: string): string => {
    const heads = graph.reshape(net.linear(encoded, name), [-1, frames, shape.heads, shape.width / shape.heads]);
    return net.narrow(graph.op('Transpose', [heads], { perm: [0, 2, 1, 3] }));
  };
  const keysAndValues = (layer: string): string[] =>
    ['k', 'v'].map((part) => byHead(`${layer}.encoder_attn.${part}_proj.`));
  return new Map(graph.layers('model.decoder.layers').map((layer) => [layer, keysAndValues(layer)]));
}

function decoderLayer(net: Decoder, input: string, layer: string, keysAndValues: string[]): string {
  const attended = net.selfAttention(net.norm(input, `${layer}.self_attn_layer_norm`), `${layer}.self_attn`);
  const x = net.add(input, net.linear(attended, `${layer}.self_attn.out_proj.`));
  const query = net.linear(net.norm(x, `${layer}.encoder_attn_layer_norm`), `${layer}.encoder_attn.q_proj.`);
  const sound = net.attend([net.narrow(net.sequences(query, 1)), ...keysAndValues], `${layer}.encoder_attn`);
  return feedForward(net, net.add(x, sound), layer);
}

/**
 * Spectrograms of `[batch, bands, 3000]` to three outputs of `[steps, batch]`: `tokens`, their `logProbabilities`, and
 * `noSpeech`, whose first step is the probability that nothing is said.
 */
export function whisperGraph(
  config: WhisperConfig,
  special: WhisperTokens,
  weights: Weights,
  precision: Precision,
): Uint8Array {
  const outer = new Graph(weights);
  const heads = config.decoder_attention_heads;
  const shape = { width: config.d_model, heads, keyHeads: heads, epsilon: 1e-5, precision };
  const encoded = encode(new Transformer(outer, shape), outer.input('input', 'float32'));
  const ones = outer.op('Expand', [outer.integer(1), outer.op('Shape', ['input'], { end: 1 })]);
  const zeros = outer.reshape(outer.op('Sub', [ones, ones]), [-1, 1]);

  const [tokens = '', logProbabilities = '', noSpeech = ''] = outer.loop(
    outer.integer(preambleLength + maxTokens),
    (body) => {
      const { graph, carry, step } = body;
      const net = new Decoder(outer, body, shape, ones);
      const last = carry(outer.op('Add', [zeros, outer.integer(special.start)]), 'int64');
      const ended = carry(outer.cast(zeros, 'bool'), 'bool');

      const word = net.rows(graph.lookUp('model.decoder.embed_tokens.weight', last.value));
      let x = net.add(word, graph.lookUp('model.decoder.embed_positions.weight', step));
      for (const [layer, keysAndValues] of encoded) x = decoderLayer(net, x, layer, keysAndValues);
      const logits = net.linear(net.norm(x, 'model.decoder.layer_norm'), 'model.decoder.embed_tokens.');
      const { token, logProbability } = chooseToken(body, { outer, zeros }, logits, special);

      const finished = graph.op('Or', [ended.value, graph.op('Equal', [token, graph.integer(special.end)])]);
      last.set(token);
      ended.set(finished);
      const silence = graph.op('Gather', [graph.op('Softmax', [logits]), graph.integer(special.noSpeech)], { axis: 1 });
      return { finished, emit: [token, logProbability, silence] };
    },
  );
  return outer.encode({ tokens, logProbabilities, noSpeech });
}
