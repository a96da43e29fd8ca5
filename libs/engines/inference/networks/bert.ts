import { Graph } from '../onnx/graph.js';
import type { Weights } from '../onnx/safetensors.js';
import { Transformer } from '../onnx/transformer.js';
import type { Precision } from '../precision.js';

/** As in the publisher's config.json. */
export interface BertConfig {
  model_type: string;
  hidden_size: number;
  num_attention_heads: number;
  layer_norm_eps: number;
  pad_token_id: number;
}

/** BERT or RoBERTa, with the inputs and the first output of their usual ONNX export: `[batch, tokens, width]`. */
export function bertGraph(config: BertConfig, weights: Weights, precision: Precision): Uint8Array {
  const graph = new Graph(weights);
  const { hidden_size: width, num_attention_heads: heads, layer_norm_eps: epsilon } = config;
  const net = new Transformer(graph, { width, heads, epsilon, precision });
  const ids = graph.input('input_ids', 'int64');
  const mask = graph.input('attention_mask', 'int64');
  const shape = graph.op('Concat', [graph.op('Shape', [ids]), graph.integers([width])], { axis: 0 });
  const bySequence = (x: string): string => graph.op('Reshape', [x, shape]);

  // RoBERTa counts its positions from after the id of its padding.
  const before = config.model_type.endsWith('roberta') ? config.pad_token_id : -1;
  const positions = net.add(graph.op('CumSum', [mask, graph.integer(1)]), graph.integer(before));
  const embedded = [
    graph.lookUp('embeddings.word_embeddings.weight', ids),
    graph.lookUp('embeddings.position_embeddings.weight', positions),
    graph.lookUp('embeddings.token_type_embeddings.weight', graph.integer(0)),
  ].reduce((a, b) => net.add(a, b));

  let x = net.norm(net.rows(embedded), 'embeddings.LayerNorm');
  const addTo = (input: string, hidden: string, name: string): string =>
    net.norm(net.add(input, net.linear(hidden, `${name}.dense.`)), `${name}.LayerNorm`);
  for (const layer of graph.layers('encoder.layer')) {
    const parts = ['query', 'key', 'value'].map((part) =>
      bySequence(net.narrow(net.linear(x, `${layer}.attention.self.${part}.`))),
    );
    const attended = graph.op('ms.MultiHeadAttention', [...parts, '', graph.cast(mask, 'int32')], { num_heads: heads });
    x = addTo(x, net.widen(net.rows(attended)), `${layer}.attention.output`);
    x = addTo(x, graph.op('ms.Gelu', [net.linear(x, `${layer}.intermediate.dense.`)]), `${layer}.output`);
  }
  return graph.encode({ output: bySequence(x) });
}
