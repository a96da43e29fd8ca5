import type { Precision } from '../precision.js';
import type { Graph } from './graph.js';
import { productByBlocks, productByRows } from './quantize.js';

export interface TransformerShape {
  width: number;
  heads: number;
  epsilon: number;
  precision: Precision;
  /** In int8, the layers whose names match are quantized by rows. The rest are by blocks, which is more exact. */
  byRows?: RegExp;
}

/**
 * The layers that transformers share. Activations are `[batch × tokens, width]`, so each linear is one product.
 * Precision applies to products and attention. Norms and the residual stream, whose values are large, stay in fp32.
 */
export class Transformer {
  constructor(
    readonly graph: Graph,
    readonly shape: TransformerShape,
  ) {}

  rows(x: string): string {
    return this.graph.reshape(x, [-1, this.shape.width]);
  }

  sequences(x: string, tokens: number): string {
    return this.graph.reshape(x, [-1, tokens, this.shape.width]);
  }

  add(a: string, b: string): string {
    return this.graph.op('Add', [a, b]);
  }

  /** To the type in which attention takes its inputs. */
  narrow(x: string): string {
    return this.shape.precision === 'fp16' ? this.graph.cast(x, 'float16') : x;
  }

  widen(x: string): string {
    return this.shape.precision === 'fp16' ? this.graph.cast(x, 'float32') : x;
  }

  /** `prefix` ends where the names of its weight and bias go on. */
  linear(x: string, prefix: string, slice?: [number, number]): string {
    const { graph, shape } = this;
    const weight = `${prefix}weight`;
    const bias = graph.shapeOf(`${prefix}bias`).length > 0 ? [graph.weight(`${prefix}bias`, slice)] : [];
    if (shape.precision !== 'int8' || !graph.canQuantize) {
      const operands = [x, graph.weight(weight, slice), ...bias].map((operand) => this.narrow(operand));
      return this.widen(graph.op('Gemm', operands, { transB: 1 }));
    }
    const matrix = { values: graph.read(weight, slice), columns: graph.shapeOf(weight)[1] ?? NaN };
    const product = (shape.byRows?.test(prefix) ? productByRows : productByBlocks)(graph, x, matrix);
    return bias[0] ? this.add(product, bias[0]) : product;
  }

  /** Layer normalization, or its RMS form where the weights have no bias. */
  norm(x: string, name: string): string {
    const { graph } = this;
    const scale = graph.weight(`${name}.weight`);
    const epsilon = { float: this.shape.epsilon };
    return graph.shapeOf(`${name}.bias`).length > 0
      ? graph.op('LayerNormalization', [x, scale, graph.weight(`${name}.bias`)], { epsilon })
      : graph.op('SimplifiedLayerNormalization', [x, scale], { epsilon });
  }

  /** Queries, keys and values. */
  project(x: string, name: string): string[] {
    return ['q', 'k', 'v'].map((part) => this.narrow(this.linear(x, `${name}.${part}_proj.`)));
  }

  /** The queries, keys and values must have been narrowed. */
  attend(sequences: string[], name: string): string {
    const attended = this.graph.op('ms.MultiHeadAttention', sequences, { num_heads: this.shape.heads });
    return this.linear(this.widen(this.rows(attended)), `${name}.out_proj.`);
  }
}
