import { basename } from 'node:path';
import { encodeModel } from './format.js';
import { byteLengthOf, lengthOf, readTensor, type StoredTensor, type Weights } from './safetensors.js';

const elementTypes = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9, float16: 10, bfloat16: 16 };

export type ElementType = keyof typeof elementTypes;
type Attributes = Record<string, number | number[] | { float: number } | { graph: object }>;

/** The inside of a loop. It may also read any value of the graph around it. */
export interface LoopBody {
  graph: Graph;
  /** The number of the iteration, from 0. */
  step: string;
  /** A value that passes from one iteration to the next. `initial` is of the outer graph. */
  carry: (initial: string, type: ElementType) => { value: string; set: (next: string) => void };
}

/**
 * Builds an ONNX graph whose weights stay in the publisher's safetensors file. So a model runs as it was published,
 * with no export step and no Python.
 */
export class Graph {
  private readonly inputs: object[] = [];
  private readonly nodes: object[] = [];
  private readonly constants: object[] = [];

  constructor(
    private readonly weights: Weights,
    /** Keeps the names inside a loop apart from those outside. */
    private readonly scope = '',
  ) {}

  input(name: string, type: ElementType): string {
    this.inputs.push(valueOf(name, type));
    return name;
  }

  /** Quantized weights lie in the graph itself, a byte each, and ONNX's format holds 2 GB at most. */
  get canQuantize(): boolean {
    return this.weights.values().reduce((sum, tensor) => sum + lengthOf(tensor), 0) < 1.8e9;
  }

  /** Empty if there is no such tensor. */
  shapeOf(name: string): number[] {
    return this.weights.get(name)?.shape ?? [];
  }

  /** The names of a stack's layers, such as `encoder.layers.0`. */
  layers(stack: string): string[] {
    const names = [...this.weights.keys()].filter((name) => name.startsWith(`${stack}.`));
    const numbers = new Set(names.map((name) => parseInt(name.slice(stack.length + 1))));
    return Array.from(numbers, (_, index) => `${stack}.${index}`);
  }

  /** A stored tensor as 32-bit floats, or the `index`-th of `count` equal slices of its first dimension. */
  weight(name: string, slice?: [index: number, count: number]): string {
    return this.widened(name, this.stored(name, slice));
  }

  /** The same as numbers. */
  read(name: string, slice?: [index: number, count: number]): Float32Array {
    return readTensor(this.locate(name, slice));
  }

  /** Rows of a stored table. Only those are widened. */
  lookUp(name: string, ids: string): string {
    return this.widened(name, this.op('Gather', [this.stored(name), ids]));
  }

  integers(ints: number[], dims = [ints.length]): string {
    return this.constant({ dims, type: elementTypes.int64, ints });
  }

  floats(values: Float32Array, dims: number[]): string {
    return this.constant({ dims, type: elementTypes.float32, raw: Buffer.from(values.buffer) });
  }

  bytes(raw: Uint8Array, type: 'int8' | 'uint8', dims: number[]): string {
    return this.constant({ dims, type: elementTypes[type], raw });
  }

  float(value: number): string {
    return this.floats(Float32Array.of(value), []);
  }

  integer(value: number): string {
    return this.integers([value], []);
  }

  cast(x: string, type: ElementType): string {
    return this.op('Cast', [x], { to: elementTypes[type] });
  }

  reshape(x: string, shape: number[]): string {
    return this.op('Reshape', [x, this.integers(shape)]);
  }

  /** Adds an operator and names its result. `ms.` marks one of ONNX Runtime's own. Further results are `name.1` and so on. */
  op(op: string, inputs: string[], attributes: Attributes = {}, results = 1): string {
    const output = `${this.scope}v${this.nodes.length}`;
    this.nodes.push({
      op: op.replace('ms.', ''),
      domain: op.startsWith('ms.') ? 'com.microsoft' : '',
      inputs,
      outputs: Array.from({ length: results }, (_, index) => (index ? `${output}.${index}` : output)),
      attributes: Object.entries(attributes).map(([name, value]) => {
        if (typeof value === 'number') return { name, type: 2, int: value };
        if (Array.isArray(value)) return { name, type: 7, ints: value };
        return { name, type: 'graph' in value ? 5 : 1, ...value };
      }),
    });
    return output;
  }

  /**
   * Repeats what `build` adds, at most `limit` times and until every element of `finished` is true. Gives each of
   * `emit`, stacked along a new first dimension with one entry for each iteration.
   */
  loop(limit: string, build: (body: LoopBody) => { finished: string; emit: string[] }): string[] {
    const body = new Graph(this.weights, `${this.scope}loop${this.nodes.length}.`);
    const step = `${body.scope}step`;
    const goesOn = `${body.scope}goesOn`;
    body.inputs.push(valueOf(step, 'int64', {}), valueOf(goesOn, 'bool', {}));
    const carried: { initial: string; next: string }[] = [];
    const { finished, emit } = build({
      graph: body,
      step,
      carry: (initial, type) => {
        const value = body.input(`${body.scope}carried${carried.length}`, type);
        const entry = { initial, next: value };
        carried.push(entry);
        return { value, set: (next) => (entry.next = next) };
      },
    });
    const unfinished = body.op('ReduceMax', [body.cast(body.op('Not', [finished]), 'float32')], { keepdims: 0 });
    const outputs = [body.cast(unfinished, 'bool'), ...carried.map(({ next }) => next), ...emit];
    const operands = [limit, this.cast(this.integer(1), 'bool'), ...carried.map(({ initial }) => initial)];
    const results = this.op('Loop', operands, { body: { graph: body.message(outputs) } }, outputs.length - 1);
    return emit.map((_, index) => `${results}.${carried.length + index}`);
  }

  /** `results` gives each output its name. */
  encode(results: Record<string, string>): Uint8Array {
    for (const [name, value] of Object.entries(results))
      this.nodes.push({ op: 'Identity', inputs: [value], outputs: [name] });
    return encodeModel(this.message(Object.keys(results)));
  }

  private message(outputs: string[]): object {
    const { nodes, constants, inputs } = this;
    return { name: `${this.scope}model`, nodes, constants, inputs, outputs: outputs.map((name) => ({ name })) };
  }

  private locate(name: string, [index, count] = [0, 1]): StoredTensor {
    const whole = this.weights.get(name);
    if (!whole) throw new Error(`the weights have no float32, float16 or bfloat16 tensor named ${name}`);
    const shape = whole.shape.map((size, axis) => (axis === 0 ? size / count : size));
    return { ...whole, shape, offset: whole.offset + (index * byteLengthOf(whole)) / count };
  }

  private stored(name: string, slice?: [number, number]): string {
    const tensor = this.locate(name, slice);
    const place = { location: basename(tensor.path), offset: tensor.offset, length: byteLengthOf(tensor) };
    const external = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    return this.constant({ dims: tensor.shape, type: elementTypes[tensor.type], external, location: 1 });
  }

  private widened(name: string, x: string): string {
    return this.weights.get(name)?.type === 'float32' ? x : this.cast(x, 'float32');
  }

  private constant(tensor: object): string {
    const name = `${this.scope}c${this.constants.length}`;
    this.constants.push({ ...tensor, name });
    return name;
  }
}

const valueOf = (name: string, type: ElementType, shape?: object): object => ({
  name,
  type: { tensor: { element: elementTypes[type], shape } },
});
