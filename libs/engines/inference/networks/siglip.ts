import { Graph } from '../onnx/graph.js';
import type { Weights } from '../onnx/safetensors.js';
import { Transformer } from '../onnx/transformer.js';
import type { Precision } from '../precision.js';

function feedForward(net: Transformer, x: string, name: string, normName: string): string {
  const hidden = net.graph.op('ms.FastGelu', [net.linear(net.norm(x, `${name}.${normName}`), `${name}.mlp.fc1.`)]);
  return net.add(x, net.linear(hidden, `${name}.mlp.fc2.`));
}

function encode(net: Transformer, embedded: string, tower: string, tokens: number): string {
  let x = net.rows(net.add(embedded, net.graph.weight(`${tower}.embeddings.position_embedding.weight`)));
  for (const layer of net.graph.layers(`${tower}.encoder.layers`)) {
    const parts = net
      .project(net.norm(x, `${layer}.layer_norm1`), `${layer}.self_attn`)
      .map((part) => net.sequences(part, tokens));
    x = feedForward(net, net.add(x, net.attend(parts, `${layer}.self_attn`)), layer, 'layer_norm2');
  }
  return x;
}

/** `input` of `[batch, 3, side, side]` to a row for each patch. */
export function encodePatches(net: Transformer, tower: string): { encoded: string; tokens: number } {
  const { graph } = net;
  const patches = `${tower}.embeddings.patch_embedding`;
  const [, , patch = NaN] = graph.shapeOf(`${patches}.weight`);
  const [tokens = NaN] = graph.shapeOf(`${tower}.embeddings.position_embedding.weight`);
  const operands = [
    graph.input('input', 'float32'),
    graph.weight(`${patches}.weight`),
    graph.weight(`${patches}.bias`),
  ];
  const grid = graph.op('Conv', operands, { strides: [patch, patch] });
  const embedded = net.sequences(graph.op('Transpose', [grid], { perm: [0, 2, 3, 1] }), tokens);
  return { encoded: net.norm(encode(net, embedded, tower, tokens), `${tower}.post_layernorm`), tokens };
}

const headWidth = 64;

const networkFor = (width: number, weights: Weights, precision: Precision): Transformer =>
  new Transformer(new Graph(weights), {
    width,
    heads: width / headWidth,
    epsilon: 1e-6,
    precision,
    // The other layers read a norm's output, where a few channels are far larger than the rest.
    byRows: /layers\.\d+\.\w+\.(out_proj|fc2)/,
  });

/** `[batch, 3, side, side]` floats to `[batch, dimensions]`. */
export function pictureGraph(width: number, weights: Weights, precision: Precision): Uint8Array {
  const net = networkFor(width, weights, precision);
  const { graph } = net;
  const { encoded, tokens } = encodePatches(net, 'vision_model');

  // One learned query attends to all the patches.
  const head = 'vision_model.head';
  const project = (x: string, index: number): string =>
    net.narrow(net.linear(x, `${head}.attention.in_proj_`, [index, 3]));
  const batch = graph.op('Shape', ['input'], { end: 1 });
  const query = graph.op('Expand', [
    project(net.rows(graph.weight(`${head}.probe`)), 0),
    graph.op('Concat', [batch, graph.integers([1, width])], { axis: 0 }),
  ]);
  const keysAndValues = [1, 2].map((index) => net.sequences(project(encoded, index), tokens));
  return graph.encode({
    output: feedForward(net, net.attend([query, ...keysAndValues], `${head}.attention`), head, 'layernorm'),
  });
}

/** `[batch, tokens]` ids to `[batch, dimensions]`. */
export function textGraph(width: number, weights: Weights, precision: Precision): Uint8Array {
  if (weights.get('text_model.head.weight')?.shape[0] !== width)
    throw new Error(`It is no SigLIP model of ${width} dimensions. Describe it in SAFELIGHT_MODEL_MANIFESTS`);
  // In int8 a query's vector moves enough to reorder results, and a query is little work.
  const net = networkFor(width, weights, precision === 'int8' ? 'fp32' : precision);
  const { graph } = net;
  const [tokens = NaN] = graph.shapeOf('text_model.embeddings.position_embedding.weight');
  const embedded = graph.lookUp('text_model.embeddings.token_embedding.weight', graph.input('input', 'int64'));
  const encoded = net.sequences(encode(net, embedded, 'text_model', tokens), tokens);
  const last = net.rows(graph.op('Gather', [encoded, graph.integers([tokens - 1])], { axis: 1 }));
  return graph.encode({ output: net.linear(net.norm(last, 'text_model.final_layer_norm'), 'text_model.head.') });
}
