import { hasInt8Instructions } from '../precision.js';
import type { Graph } from './graph.js';

/** A linear layer's weights, with a row for each output. */
export interface Matrix {
  values: Float32Array;
  columns: number;
}

/** Rounds each block of values to integers from `-levels` to `levels`, adds `zero`, and keeps each in a byte. */
export function quantize(
  values: Float32Array,
  { blockSize, levels, zero }: { blockSize: number; levels: number; zero: number },
): { bytes: Uint8Array; scales: Float32Array } {
  const bytes = new Uint8Array(values.length);
  const scales = new Float32Array(values.length / blockSize);
  for (let block = 0; block < scales.length; block++) {
    const start = block * blockSize;
    const end = (block + 1) * blockSize;
    let largest = 1e-12;
    for (let at = start; at < end; at++) {
      const size = Math.abs(values[at] ?? 0);
      if (size > largest) largest = size;
    }
    scales[block] = largest / levels;
    // Adding 256 changes no byte, and makes truncation round to the nearest.
    const factor = levels / largest;
    const offset = zero + 256.5;
    for (let at = start; at < end; at++) bytes[at] = (values[at] ?? 0) * factor + offset;
  }
  return { bytes, scales };
}

/** `x` times the weights in int8, with a scale for each row of both. It is the faster way where `x` has many rows. */
export function productByRows(graph: Graph, x: string, { values, columns }: Matrix): string {
  // Without the instructions, x86 adds pairs of products in 16 bits, where weights of 7 bits cannot overflow.
  const levels = hasInt8Instructions() ? 127 : 63;
  const { bytes, scales } = quantize(values, { blockSize: columns, levels, zero: 0 });
  // The operator has one scale for all of `x`. Levelling the rows keeps a token with outliers from blurring the others.
  const largest = graph.op('Add', [graph.op('ReduceMax', [graph.op('Abs', [x])], { axes: [1] }), graph.float(1e-12)]);
  const product = graph.op('ms.DynamicQuantizeMatMul', [
    graph.op('Div', [x, largest]),
    graph.op('Transpose', [graph.bytes(bytes, 'int8', [scales.length, columns])]),
    graph.floats(scales, [scales.length]),
  ]);
  return graph.op('Mul', [product, largest]);
}

/** The same with a scale for each block of a row, which holds up where a few channels are far larger than the rest. */
export function productByBlocks(graph: Graph, x: string, { values, columns }: Matrix): string {
  const blockSize = [128, 64, 32].find((candidate) => columns % candidate === 0) ?? 16;
  const { bytes, scales } = quantize(values, { blockSize, levels: 127, zero: 128 });
  const rows = values.length / columns;
  const blocks = columns / blockSize;
  const operands = [x, graph.bytes(bytes, 'uint8', [rows, blocks, blockSize]), graph.floats(scales, [rows, blocks])];
  const attributes = { N: rows, K: columns, bits: 8, block_size: blockSize, accuracy_level: 4 };
  return graph.op('ms.MatMulNBits', operands, attributes);
}
