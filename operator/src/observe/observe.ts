import type { V1Deployment, V1Pod } from '@kubernetes/client-node';
import { poolLabel } from '../resource/pools.js';
import type { MediaPipeline } from '../resource/schema.js';
import type { Cluster } from '../runtime/cluster.js';
import type { Queues, Reading } from './queues.js';
import { hasEnded, type Eviction, type Evictions } from './evictions.js';
import { evictionLoopOf, problemOf, unplacedOf, type Problem } from './problems.js';

export const deletionCost = 'controller.kubernetes.io/pod-deletion-cost';

export interface PoolState {
  /** Undefined until its Deployment exists. */
  replicas?: number;
  readyReplicas: number;
  /** All its pods are of the current template, and ready. */
  settled: boolean;
  /** Those that are not already stopping. */
  pods: { name: string; deletionCost: number }[];
  problem?: Problem;
  /** Why a pod has no node yet. */
  unplaced?: string;
  /** The recent ones, oldest first. */
  evictions: Eviction[];
}

export interface Observed {
  now: number;
  reading: Reading;
  pools: Map<string, PoolState>;
}

/** What one pipeline's loop reads, beside the cluster's objects. */
export interface Sources {
  queues: Queues;
  evictions: Evictions;
}

export async function observe(
  pipeline: MediaPipeline,
  cluster: Cluster,
  { queues, evictions }: Sources,
): Promise<Observed> {
  const reading = await queues.read(pipeline.spec);
  const deployments = cluster.of<V1Deployment>(pipeline, 'Deployment');
  const pods = cluster.of<V1Pod>(pipeline, 'Pod');
  const now = Date.now();
  const evicted = await evictions.among(pods, now);
  const pools = Object.keys(pipeline.spec.pools).map((name) => {
    const inPool = ({ metadata }: V1Pod | V1Deployment): boolean => metadata?.labels?.[poolLabel] === name;
    const own = evicted.filter(({ pool }) => pool === name);
    return [name, stateOf(deployments.find(inPool), pods.filter(inPool), own, now)] as const;
  });
  return { now, reading, pools: new Map(pools) };
}

function stateOf(deployment: V1Deployment | undefined, all: V1Pod[], evictions: Eviction[], now: number): PoolState {
  const pods = all.filter((pod) => !pod.metadata?.deletionTimestamp && !hasEnded(pod));
  const replicas = deployment?.spec?.replicas;
  const {
    readyReplicas = 0,
    updatedReplicas = 0,
    replicas: present = 0,
    observedGeneration = 0,
  } = deployment?.status ?? {};
  return {
    replicas,
    readyReplicas,
    settled:
      observedGeneration === deployment?.metadata?.generation &&
      [readyReplicas, updatedReplicas, present].every((count) => count === replicas),
    pods: pods.map(({ metadata }) => ({
      name: metadata?.name ?? '',
      deletionCost: Number(metadata?.annotations?.[deletionCost] ?? 0),
    })),
    problem: problemOf(deployment, pods, now) ?? evictionLoopOf(all, evictions),
    evictions,
    unplaced: unplacedOf(pods)[0]?.message,
  };
}
