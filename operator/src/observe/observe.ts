import type { V1Deployment, V1Pod } from '@kubernetes/client-node';
import { poolLabel } from '../resource/pools.js';
import type { MediaPipeline } from '../resource/schema.js';
import type { Cluster } from '../runtime/cluster.js';
import type { Queues, Reading } from './queues.js';
import { problemOf, unplacedOf, type Problem } from './problems.js';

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
}

export interface Observed {
  now: number;
  reading: Reading;
  pools: Map<string, PoolState>;
}

export async function observe(pipeline: MediaPipeline, cluster: Cluster, queues: Queues): Promise<Observed> {
  const reading = await queues.read(pipeline.spec);
  const deployments = cluster.of<V1Deployment>(pipeline, 'Deployment');
  const pods = cluster
    .of<V1Pod>(pipeline, 'Pod')
    .filter(({ metadata, status }) => !metadata?.deletionTimestamp && status?.phase !== 'Failed');
  const now = Date.now();
  const pools = Object.keys(pipeline.spec.pools).map((name) => {
    const inPool = ({ metadata }: V1Pod | V1Deployment): boolean => metadata?.labels?.[poolLabel] === name;
    return [name, stateOf(deployments.find(inPool), pods.filter(inPool), now)] as const;
  });
  return { now, reading, pools: new Map(pools) };
}

function stateOf(deployment: V1Deployment | undefined, pods: V1Pod[], now: number): PoolState {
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
    problem: problemOf(deployment, pods, now),
    unplaced: unplacedOf(pods)[0]?.message,
  };
}
