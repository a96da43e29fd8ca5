import { closeSync, openSync, readSync } from 'node:fs';
import { open } from 'node:fs/promises';

export type Weights = Map<string, StoredTensor>;

/** Where a tensor of floats lies in its file. */
export interface StoredTensor {
  type: 'float32' | 'float16' | 'bfloat16';
  path: string;
  shape: number[];
  offset: number;
}

type Header = Record<string, { dtype?: string; shape: number[]; data_offsets: [number, number] }>;

const floatTypes: Partial<Record<string, StoredTensor['type']>> = { F32: 'float32', F16: 'float16', BF16: 'bfloat16' };

/** Reads only the table of contents; the runtime maps the weights from the file by itself. */
export async function readTensorTable(path: string): Promise<Map<string, StoredTensor>> {
  const file = await open(path);
  try {
    const length = Number((await file.read(Buffer.alloc(8), 0, 8, 0)).buffer.readBigUInt64LE());
    if (length < 2 || length > (await file.stat()).size) throw new Error(`${path} is not a safetensors file`);
    const header = JSON.parse((await file.read(Buffer.alloc(length), 0, length, 8)).buffer.toString()) as Header;
    const weights: Weights = new Map();
    for (const [name, { dtype = '', shape, data_offsets }] of Object.entries(header)) {
      const type = floatTypes[dtype];
      if (type) weights.set(name, { type, path, shape, offset: 8 + length + data_offsets[0] });
    }
    return weights;
  } finally {
    await file.close();
  }
}

export const lengthOf = ({ shape }: StoredTensor): number => shape.reduce((product, size) => product * size, 1);
export const byteLengthOf = (tensor: StoredTensor): number => lengthOf(tensor) * (tensor.type === 'float32' ? 4 : 2);

export function readTensor(tensor: StoredTensor): Float32Array {
  const values = new Float32Array(lengthOf(tensor));
  const bytes = byteLengthOf(tensor);
  const file = openSync(tensor.path, 'r');
  try {
    if (readSync(file, values, 0, bytes, tensor.offset) < bytes) throw new Error(`${tensor.path} is cut short`);
  } finally {
    closeSync(file);
  }
  if (tensor.type === 'float32') return values;
  if (tensor.type === 'float16') return new Float32Array(new Float16Array(values.buffer, 0, values.length));
  // A bfloat16 is the upper half of a float32.
  const halves = new Uint16Array(values.buffer);
  const wholes = new Uint32Array(values.buffer);
  for (let index = values.length - 1; index >= 0; index--) wholes[index] = (halves[index] ?? 0) << 16;
  return values;
}
