import { queueNames } from '#jobs';
import { Evictions } from '../observe/evictions.js';
import { observe } from '../observe/observe.js';
import { specSchema } from '../resource/schema.js';
import { decide } from './decide.js';
import { statusOf } from './status.js';

const spec = specSchema.parse({ image: 'i', connectionSecret: 's', pools: { hls: {} } });
const idle = { waiting: 0, active: 0, oldestWaitSeconds: 0, work: [] };
const load = { queues: Object.fromEntries(queueNames.map((name) => [name, idle])), workers: new Map() };
const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();

let serial = 0;
const pod = (status, template = 'a', more = {}) => ({
  metadata: {
    name: `pod-${serial++}`,
    creationTimestamp: new Date(serial).toISOString(),
    labels: { 'safelight.dev/pool': 'hls', 'pod-template-hash': template },
    ...more,
  },
  status,
});
const completed = (minutes) =>
  pod({
    phase: 'Succeeded',
    containerStatuses: [{ state: { terminated: { exitCode: 0, finishedAt: ago(minutes) } } }],
  });
const condition = (fields, minutes) => ({ conditions: [{ ...fields, lastTransitionTime: ago(minutes) }] });
const unplaced = (minutes) =>
  pod(condition({ type: 'PodScheduled', reason: 'Unschedulable', message: 'no GPU' }, minutes));
const shutDown = () =>
  pod({ phase: 'Failed', startTime: ago(1), message: 'Pod was terminated in response to imminent node shutdown.' });
const drained = () =>
  pod(condition({ type: 'DisruptionTarget', status: 'True', message: 'drain' }, 1), 'a', { deletionTimestamp: ago(0) });

it.each([
  ['an eviction', [completed(1)], 'True Evicted', /was evicted: .*\/tmp is full/],
  ['an old one', [completed(20)], 'True Running', /^$/],
  ['three', [completed(3), completed(2), completed(1)], 'False Evicted', /3 pods .*\/tmp is full/],
  [
    'three, before the pool was changed',
    [completed(3), completed(2), completed(1), pod({}, 'b')],
    'True Evicted',
    /full/,
  ],
  ['three drains', [drained(), drained(), drained()], 'True Running', /^$/],
  ['a node that has shut down', [1, 2, 3].map(shutDown), 'True Running', /^$/],
  ['a pod that waits for a node', [unplaced(1)], 'True WaitingForNode', /no GPU/],
  ['one that has waited long', [unplaced(20)], 'False Unschedulable', /no GPU/],
])('shows %s in the Ready condition', async (_, pods, state, message) => {
  const pipeline = { metadata: { generation: 1 }, spec };
  const evictions = new Evictions({ path: () => '', send: async () => ({ items: [{ message: '/tmp is full' }] }) });
  const cluster = { of: (_, kind) => (kind === 'Pod' ? pods : []) };
  const observed = await observe(pipeline, cluster, { queues: { read: async () => load }, evictions });
  const [ready] = statusOf(pipeline, observed, decide(spec, observed, new Map()), new Map()).conditions;
  expect([`${ready.status} ${ready.reason}`, ready.message]).toEqual([state, expect.stringMatching(message)]);
});
