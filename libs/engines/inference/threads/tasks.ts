export interface Task {
  /** The module in `tasks/` that exports its loader, under the task's name. */
  module: string;
  /** The most inputs in a batch on a CPU. Where a batch gains no speed, it would only keep its first input waiting. */
  cpuBatch: number;
  /** The same on CUDA, for a task that runs its inputs one at a time there too. */
  cudaBatch?: number;
  /** Its thread yields the cores to the work that makes assets searchable, and to requests. */
  background?: boolean;
  /** It keeps the most memory that a run has needed, which spares a model that runs for every photo its page faults. */
  arena?: boolean;
}

export const tasks = {
  pictures: { module: 'embedding', cpuBatch: 1, arena: true },
  texts: { module: 'embedding', cpuBatch: 8 },
  passages: { module: 'embedding', cpuBatch: 4 },
  reranking: { module: 'reranking', cpuBatch: 1, cudaBatch: 1 },
  picture: { module: 'picture', cpuBatch: 1, cudaBatch: 1 },
  faces: { module: 'faces', cpuBatch: 1, cudaBatch: 1, arena: true },
  ocr: { module: 'ocr', cpuBatch: 1, cudaBatch: 1, background: true, arena: true },
  speech: { module: 'speech', cpuBatch: 2, background: true },
  speechDetection: { module: 'speech-detection', cpuBatch: 1, cudaBatch: 1, background: true },
  vision: { module: 'language', cpuBatch: 1, background: true, arena: true },
  generation: { module: 'language', cpuBatch: 4, background: true },
} satisfies Record<string, Task>;

export type TaskName = keyof typeof tasks;
