import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { cpuCount, histogram, type Settings } from '#platform';
import { Batcher } from '../batcher.js';
import { precisionFor, type Precision } from '../precision.js';
import { tasks, type Task, type TaskName } from './tasks.js';

// ONNX Runtime reports to Microsoft unless this is set when it loads. A thread's own `process.env` is only a copy.
process.env.ORT_DISABLE_TELEMETRY = '1';
// cuDNN's attention takes seconds to plan for each new length of text, and is then no faster than the runtime's own.
process.env.ORT_ENABLE_CUDNN_FLASH_ATTENTION = '0';

export interface Placement {
  device: 'cpu' | 'cuda';
  threads: number;
  precision: Precision;
  arena: boolean;
  /** A new shape of input is slow here: see `ConvolutionalNetwork`. */
  fewShapes: boolean;
  /** On CUDA, where sessions write their profiles. It is removed when the thread ends. */
  profiles?: string;
}

/** What the modules in `tasks/` export. It gives the function that runs a batch. */
export type ModelLoader<Plan, Input, Output> = (
  plan: Plan,
  placement: Placement,
) => Promise<(inputs: Input[]) => Promise<Output[]>>;

export interface ThreadOptions extends Placement {
  task: TaskName;
  plan: unknown;
}

export type ThreadSettings = Pick<Settings, 'device' | 'inferenceThreads' | 'inferenceBatch' | 'inferencePrecision'>;

const batchBuckets = [1, 2, 4, 8, 16, 32, 64];
const batchSizes = histogram('inference_batch_size', 'Inputs in one run of a model.', ['task'], batchBuckets);

/** A loaded model, in a thread of its own because ONNX Runtime blocks the one that calls it. */
export class ModelThread<Input, Output> {
  private readonly oneAtATime = pLimit(1);
  private readonly batcher: Batcher<Input, Output>;

  private constructor(
    private readonly thread: Worker,
    private readonly label: string,
    batchSize: number,
  ) {
    this.batcher = new Batcher(batchSize, (inputs) => this.runBatch(inputs));
  }

  /** `label` is its name in the metrics. */
  static async open<Input, Output>(
    { task, plan, label }: Pick<ThreadOptions, 'task' | 'plan'> & { label: string },
    settings: ThreadSettings,
  ): Promise<ModelThread<Input, Output>> {
    const { device, inferenceThreads, inferenceBatch } = settings;
    // Node counts the cores that a container's limit allows; ONNX Runtime would count the whole machine's.
    const threads = inferenceThreads ?? cpuCount();
    const { cpuBatch, cudaBatch = Infinity, arena = false }: Task = tasks[task];
    const precision = precisionFor(settings);
    const fewShapes = device === 'cuda';
    const profiles = device === 'cuda' ? mkdtempSync(join(tmpdir(), 'safelight-profiles-')) : undefined;
    const workerData: ThreadOptions = { task, plan, device, threads, arena, precision, fewShapes, profiles };
    const thread = new Worker(new URL('main.js', import.meta.url), { workerData, execArgv: [] });
    if (profiles) thread.once('exit', () => rmSync(profiles, { recursive: true, force: true }));
    await once(thread, 'message');
    return new ModelThread(thread, label, Math.min(inferenceBatch, device === 'cpu' ? cpuBatch : cudaBatch));
  }

  /** Runs an input in a batch with those of other jobs. */
  run(input: Input): Promise<Output> {
    return this.batcher.run(input);
  }

  runBatch(inputs: Input[]): Promise<Output[]> {
    return this.oneAtATime(async () => {
      batchSizes.observe({ task: this.label }, inputs.length);
      this.thread.postMessage(inputs);
      const [reply] = (await once(this.thread, 'message')) as [{ outputs: Output[] } | { error: string }];
      if ('error' in reply) throw new Error(reply.error);
      return reply.outputs;
    });
  }

  /** After the runs that have been asked for: ending the thread in the middle of one would abort the process. */
  async close(): Promise<void> {
    await this.oneAtATime(() => this.thread.terminate());
  }
}
