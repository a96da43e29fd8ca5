import { mkdtemp, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Placement } from '../threads/model-thread.js';
import { heavyOperatorsOnCpu } from './placement-check.js';

/** An ONNX file; or a graph, and the file that it came from or whose weights it reads. */
export type Source = string | { graph: Uint8Array; weights: string };

/** A loaded ONNX model. It blocks, so only a model's own thread uses it. */
export class Session {
  private placementCheck?: Promise<void>;

  private constructor(
    private readonly name: string,
    private readonly session: InferenceSession,
    /** On CUDA the first run is profiled, which is how the runtime tells where it has put each operator. */
    private readonly profileFolder?: string,
  ) {}

  static async open(source: Source, { device, threads, arena, profiles }: Placement): Promise<Session> {
    const path = typeof source === 'string' ? source : source.weights;
    const profileFolder = profiles && (await mkdtemp(join(profiles, 'session-')));
    const options: InferenceSession.SessionOptions = {
      // With `cuda` alone in this list, a machine without it is an error.
      executionProviders: [device],
      intraOpNumThreads: threads,
      logSeverityLevel: 3,
      enableCpuMemArena: arena,
      ...(profileFolder && { enableProfiling: true, profileFilePrefix: join(profileFolder, 'run') }),
      extra: {
        session: {
          ...(typeof source !== 'string' && { model_external_initializers_file_folder_path: dirname(path) }),
          // Spinning between operators would take the cores from the decoders that feed us.
          intra_op: { allow_spinning: '0' },
        },
      },
    };
    try {
      const session = await (typeof source === 'string'
        ? InferenceSession.create(source, options)
        : InferenceSession.create(source.graph, options));
      return new Session(basename(path), session, profileFolder);
    } catch (error) {
      const advice =
        'It needs an NVIDIA GPU with driver 580 or later, and in a container the CUDA image; set SAFELIGHT_DEVICE=cpu to run on the CPU.';
      throw new Error(
        `${basename(path)} could not be loaded${device === 'cuda' ? ` on CUDA. ${advice}` : '.'} ONNX Runtime says: ${String(error)}`,
        { cause: error },
      );
    }
  }

  get inputNames(): readonly string[] {
    return this.session.inputNames;
  }

  /** False for a model that was exported for one input at a time. */
  get takesBatches(): boolean {
    const [input] = this.session.inputMetadata;
    return !(input?.isTensor && input.shape[0] === 1);
  }

  async run(inputs: Record<string, Tensor>, outputs = this.session.outputNames): Promise<Record<string, Tensor>> {
    const results = await this.session.run(inputs, outputs);
    if (this.profileFolder) await (this.placementCheck ??= this.checkPlacement(this.profileFolder));
    return results;
  }

  /** For a model of one input: its first output. */
  async runPlain(input: Tensor): Promise<Float32Array> {
    return (await this.runFor({ [this.inputNames[0] ?? '']: input })).data;
  }

  /** One output, by default the first, and the size of its last dimension. */
  async runFor(inputs: Record<string, Tensor>, name?: string): Promise<{ data: Float32Array; width: number }> {
    const { outputNames } = this.session;
    const wanted = name ?? outputNames[0] ?? '';
    if (!outputNames.includes(wanted))
      throw new Error(`${this.name} has no output named ${wanted}, only ${outputNames.join(', ')}`);
    const output = (await this.run(inputs, [wanted]))[wanted];
    return { data: output?.data as Float32Array, width: output?.dims.at(-1) ?? 0 };
  }

  /** Exports differ in whether they take ids of 32 or 64 bits. */
  integersFor(name: string, values: number[], shape: number[]): Tensor {
    const input = this.session.inputMetadata.find((candidate) => candidate.name === name);
    return input?.isTensor && input.type === 'int32' ? new Tensor('int32', values, shape) : ids(values, shape);
  }

  /** Runs inputs of one shape as a batch, and gives each its part of the first output. */
  async runEach(inputs: Float32Array[], shape: number[]): Promise<Float32Array[]> {
    return unstack(await this.runPlain(stack(inputs, shape)), inputs.length);
  }

  private async checkPlacement(folder: string): Promise<void> {
    this.session.endProfiling();
    const operators = await heavyOperatorsOnCpu(folder).finally(() => rm(folder, { recursive: true }));
    if (operators.length > 0)
      throw new Error(
        `${this.name} would run ${operators.join(', ')} on the CPU, though SAFELIGHT_DEVICE is cuda. ` +
          'Set SAFELIGHT_INFERENCE_PRECISION to auto, or run this model in a pool without a GPU.',
      );
  }
}

export const floats = (data: Float32Array, shape: number[]): Tensor => new Tensor('float32', data, shape);
export const ids = (values: number[], shape = [values.length]): Tensor =>
  new Tensor('int64', BigInt64Array.from(values, BigInt), shape);

/** Rows of ids, padded on the right to the longest. */
export function paddedIds(rows: number[][]): Tensor {
  const width = Math.max(...rows.map(({ length }) => length));
  const padded = rows.flatMap((row) => [...row, ...Array<number>(width - row.length).fill(0)]);
  return ids(padded, [rows.length, width]);
}

/** Inputs of one shape, along a new first dimension. */
export function stack(inputs: Float32Array[], shape: number[]): Tensor {
  const [first] = inputs;
  if (first && inputs.length === 1) return floats(first, [1, ...shape]);
  const size = first?.length ?? 0;
  const data = new Float32Array(inputs.length * size);
  for (const [index, input] of inputs.entries()) data.set(input, index * size);
  return floats(data, [inputs.length, ...shape]);
}

export function unstack(data: Float32Array, count: number): Float32Array[] {
  const size = data.length / count;
  return Array.from({ length: count }, (_, index) => data.subarray(index * size, (index + 1) * size));
}

/** One sequence of a loop's output, which is `[steps, batch]`. */
export function columnOf(output: Tensor | undefined, column: number): number[] {
  const [steps = 0, batch = 0] = output?.dims ?? [];
  return Array.from({ length: steps }, (_, step) => Number(output?.data[step * batch + column]));
}
