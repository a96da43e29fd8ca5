import type { QueueName } from './catalog.js';

/** Which queues each standard pool serves, and how many jobs of each a worker takes at once. */
export const defaultPools = {
  core: { queues: ['fetch', 'ingest', 'documents', 'index', 'query', 'housekeeping'], concurrency: 4 },
  render: { queues: ['render'], concurrency: 4 },
  embedding: { queues: ['embedding', 'analysis', 'cutout'], concurrency: 8 },
  face: { queues: ['face'], concurrency: 4 },
  generation: { queues: ['generation'], concurrency: 2 },
  hls: { queues: ['hls'], concurrency: 1 },
} satisfies Record<string, { queues: QueueName[]; concurrency: number }>;
