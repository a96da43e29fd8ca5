import { setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import type { ModelLoader, ThreadOptions } from './model-thread.js';
import { tasks, type Task } from './tasks.js';

const { task, plan, ...placement } = workerData as ThreadOptions;
const { module, background }: Task = tasks[task];
// On Linux this holds for the calling thread and those that it starts, not for the process.
if (background && process.platform === 'linux') setPriority(3);

const loaders = (await import(`../tasks/${module}.js`)) as Record<typeof task, ModelLoader<unknown, unknown, unknown>>;
const run = await loaders[task](plan, placement);

parentPort?.on('message', (inputs: unknown[]) => {
  run(inputs).then(
    (outputs) => parentPort?.postMessage({ outputs }),
    (error: unknown) => parentPort?.postMessage({ error: String(error) }),
  );
});
parentPort?.postMessage('loaded');
