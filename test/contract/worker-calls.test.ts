import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { WorkerRpc } from '#jobs';
import { sharedStack } from '../support/stack.js';

const { settings } = sharedStack();
const valkey = new Redis(settings.valkeyUrl);
const options = { connection: { url: settings.valkeyUrl } };
afterAll(() => valkey.disconnect());

/** Makes one call on a queue of its own, whose worker does this. */
async function ask(seconds, work?) {
  const queue = new Queue(randomUUID(), options);
  const answer = async ({ data: { callId, replyTo } }) =>
    valkey.publish(replyTo, JSON.stringify({ callId, output: await work() }));
  const worker = work && new Worker(queue.name, answer, options);
  const rpc = new WorkerRpc(settings, { use: (_, call) => call(queue) }, { lastCount: () => 1 });
  try {
    await worker?.waitUntilReady();
    return await rpc.ask('query', 'query.encode', {}, seconds);
  } finally {
    rpc.onApplicationShutdown();
    await worker?.close(true);
    await queue.obliterate({ force: true });
    await queue.close();
  }
}

it.concurrent('waits longer for a worker that holds the call, as one that is loading a model does', async () => {
  expect(await ask(4, () => sleep(5000, 'loaded'))).toBe('loaded');
});

it.concurrent('gives up at the first limit when no worker takes the call', async () => {
  await expect(ask(1)).rejects.toThrow('No worker of the "query" queue answered in 1 s');
});

it.concurrent('gives up at three times the limit when the worker never ends', async () => {
  await expect(ask(3, () => new Promise(() => undefined))).rejects.toThrow('answered in 9 s');
});
