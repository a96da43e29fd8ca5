import type { Decision, PoolDecision } from '../decide/decide.js';
import { statusOf } from '../decide/status.js';
import { deletionCost, type Observed } from '../observe/observe.js';
import type { MediaPipeline } from '../resource/schema.js';
import { ownedKinds, type Cluster } from '../runtime/cluster.js';
import { KubeError, type Named } from '../runtime/kube-api.js';
import { recordDecision, scalings } from '../runtime/metrics.js';
import { announce } from './events.js';
import { objectsOf } from './objects.js';
import { writeStatus } from './write-status.js';

export async function apply(
  pipeline: MediaPipeline,
  observed: Observed,
  decision: Decision,
  cluster: Cluster,
): Promise<void> {
  const rejections = new Map<string, string>();
  const wanted = new Set<string>();
  const results = await Promise.allSettled(
    decision.pools.map(async (decided) => {
      const objects = objectsOf(pipeline, decided.pool, decided.replicas);
      for (const { kind, metadata } of objects) wanted.add(`${kind}/${metadata.name}`);
      await applyPool(pipeline, decided, objects, cluster).catch((error: unknown) => {
        // One pool's bad spec is reported, and holds up no other.
        if (!(error instanceof KubeError && error.isRejection)) throw error;
        rejections.set(decided.pool.name, error.message);
      });
    }),
  );
  for (const result of results) if (result.status === 'rejected') throw result.reason;

  for (const kind of ownedKinds) {
    for (const { metadata } of cluster.of(pipeline, kind)) {
      const ours = metadata?.ownerReferences?.some(({ uid }) => uid === pipeline.metadata.uid);
      if (!ours || !metadata?.name || metadata.deletionTimestamp || wanted.has(`${kind}/${metadata.name}`)) continue;
      await cluster.remove(kind, metadata.name);
      const message = `Removed ${kind} ${metadata.name}, which no pool needs`;
      await announce(cluster.api, pipeline, 'Normal', 'Removed', message);
    }
  }

  const status = statusOf(pipeline, observed, decision, rejections);
  recordDecision(pipeline.metadata.name, observed, decision, status);
  await writeStatus(pipeline, status, cluster);
}

async function applyPool(
  pipeline: MediaPipeline,
  { pool, state, replicas, costs, status }: PoolDecision,
  objects: Named[],
  cluster: Cluster,
): Promise<void> {
  // First, because the ReplicaSet reads the costs at the moment that it shrinks.
  for (const { pod, cost } of costs)
    await cluster.api.merge('Pod', pod, { metadata: { annotations: { [deletionCost]: String(cost) } } });
  for (const object of objects) await cluster.ensure(pipeline, object);

  const before = state.replicas ?? 0;
  if (replicas === before) return;
  scalings.inc({ pipeline: pipeline.metadata.name, pool: pool.name, direction: replicas > before ? 'up' : 'down' });
  const message = `Pool ${pool.name}: ${before} to ${replicas}. ${status.reason}`;
  await announce(cluster.api, pipeline, 'Normal', replicas > before ? 'ScaledUp' : 'ScaledDown', message);
}
