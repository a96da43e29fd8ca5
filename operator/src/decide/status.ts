import type { Eviction } from '../observe/evictions.js';
import type { Observed } from '../observe/observe.js';
import type { Problem } from '../observe/problems.js';
import type { Condition, MediaPipeline, Status } from '../resource/schema.js';
import type { Decision, PoolDecision } from './decide.js';

type Finding = Problem | undefined;

const advice: Partial<Record<string, string>> = {
  clamd:
    ', so every upload waits for its scan. ClamAV does not start until it has signatures: see its log, and clamav.signatures in the chart',
};

/** The status to show. `rejections` are the API server's refusals of what we applied, by pool. */
export function statusOf(
  pipeline: MediaPipeline,
  { now, reading }: Observed,
  { pools, unserved }: Decision,
  rejections: Map<string, string>,
): Status {
  const { generation: observedGeneration } = pipeline.metadata;
  const queues = 'problem' in reading ? undefined : reading.queues;
  const naming = (reason: string, words: string, test: (pool: PoolDecision) => unknown): Finding => {
    const names = pools.filter(test).map(({ pool }) => pool.name);
    return names.length > 0 ? { reason, message: `${words}: ${names.join(', ')}` } : undefined;
  };

  const problems = pools.flatMap(({ pool: { name }, state }) => {
    const problem = rejections.has(name)
      ? { reason: 'Rejected', message: `was rejected: ${rejections.get(name) ?? ''}` }
      : state.problem;
    return problem ? { ...problem, message: `Pool ${name} ${problem.message}` } : [];
  });
  const stranded = unserved.filter((queue) => queues?.[queue].waiting);
  if (stranded.length > 0)
    problems.push({
      reason: 'QueueNotServed',
      message: `Jobs are waiting in queues that no pool serves: ${stranded.join(', ')}`,
    });

  const stalled: Finding = problems[0] && {
    reason: problems[0].reason,
    message: problems.map(({ message }) => message).join('; '),
  };
  const unreachable: Finding =
    'problem' in reading ? { reason: 'QueueUnreachable', message: reading.problem } : undefined;
  const waiting = pools.flatMap(({ pool, state }) =>
    state.unplaced ? `Pool ${pool.name} waits for a node: ${state.unplaced}` : [],
  );
  const unplaced: Finding = waiting.length > 0 ? { reason: 'WaitingForNode', message: waiting.join('; ') } : undefined;
  const latestEviction = (counts: (eviction: Eviction) => boolean): Finding => {
    const lines = pools.flatMap(({ pool, state }) => {
      const latest = state.evictions.findLast(counts);
      return latest ? `Pool ${pool.name} had a pod that was evicted: ${latest.pod}. ${latest.cause}` : [];
    });
    return lines.length > 0 ? { reason: 'Evicted', message: lines.join('; ') } : undefined;
  };
  const services = [...new Set(pools.flatMap((pool) => pool.unreachable))].sort();
  const cutOff: Finding =
    services.length > 0
      ? {
          reason: 'ServiceUnreachable',
          message: services.map((name) => `Workers cannot reach ${name}${advice[name] ?? ''}`).join('; '),
        }
      : undefined;
  const short = naming(
    'BelowMinimum',
    'Pools with fewer ready pods than minReplicas',
    ({ pool, state }) => !pool.paused && state.readyReplicas < pool.minReplicas,
  );
  const changing = naming(
    'Progressing',
    'Pools that are changing',
    ({ replicas, state }) => !state.settled || replicas !== state.replicas,
  );
  const notServed: Finding =
    unserved.length > 0 ? { reason: 'QueueNotServed', message: `No pool serves: ${unserved.join(', ')}` } : undefined;

  const limited =
    unreachable ??
    naming('AtMaximum', 'Pools that need more than maxReplicas', ({ pool, wanted }) => wanted > pool.maxReplicas);

  const condition = (type: string, whenFound: Condition['status'], finding: Finding, otherwise: string): Condition => {
    const status = finding ? whenFound : whenFound === 'True' ? 'False' : 'True';
    const before = pipeline.status?.conditions.find((earlier) => earlier.type === type && earlier.status === status);
    const lastTransitionTime = before?.lastTransitionTime ?? new Date(now).toISOString().replace(/\.\d+/, '');
    return { type, status, reason: otherwise, message: '', ...finding, observedGeneration, lastTransitionTime };
  };
  // `kubectl get mp` shows only this condition, so it also names trouble that the pipeline is working through.
  const passing = unplaced ?? latestEviction(({ byKubelet }) => byKubelet);
  const ready = condition(
    'Ready',
    'False',
    stalled ?? unreachable ?? cutOff ?? (short && (passing ?? short)),
    'Running',
  );
  const total = (count: (pool: PoolDecision) => number): number => pools.reduce((sum, pool) => sum + count(pool), 0);

  return {
    observedGeneration,
    pods: `${total(({ state }) => state.readyReplicas)}/${total(({ replicas }) => replicas)}`,
    ...(queues && { backlog: Object.values(queues).reduce((sum, { waiting, active }) => sum + waiting + active, 0) }),
    awake: pools
      .filter(({ replicas }) => replicas > 0)
      .map(({ pool, replicas }) => `${pool.name}=${replicas}`)
      .join(),
    pools: Object.fromEntries(pools.map(({ pool, status }) => [pool.name, status])),
    conditions: [
      ready.status === 'True' ? { ...ready, ...passing } : ready,
      condition('Reconciling', 'True', stalled ? undefined : changing, stalled ? 'Stalled' : 'Settled'),
      condition('Stalled', 'True', stalled, 'NoTrouble'),
      condition('QueueReachable', 'False', unreachable, 'Connected'),
      condition('ServicesReachable', 'False', cutOff, 'Connected'),
      condition('Scheduled', 'False', unplaced, 'AllPlaced'),
      condition(
        'Evicted',
        'True',
        latestEviction(() => true),
        'NoEviction',
      ),
      condition('QueuesServed', 'False', notServed, 'AllServed'),
      condition('ScalingLimited', unreachable ? 'Unknown' : 'True', limited, 'WithinLimits'),
      condition(
        'Paused',
        'True',
        naming('Paused', 'Paused pools', ({ pool }) => pool.paused),
        'NotPaused',
      ),
    ],
  };
}
