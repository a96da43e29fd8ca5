import { isDeepStrictEqual } from 'node:util';
import type { MediaPipeline, Status } from '../resource/schema.js';
import type { Cluster } from '../runtime/cluster.js';
import { announce } from './events.js';

/** Figures move with every job. They alone are not worth a write to etcd more often than this. */
const figuresEveryMs = 5000;

const bad = { Stalled: 'True', QueueReachable: 'False', QueuesServed: 'False', ScalingLimited: 'True' } as Record<
  string,
  string
>;

function withoutFigures({ observedGeneration, pods, awake, conditions, pools }: Status): unknown {
  const devices = Object.entries(pools).map(([name, { device }]) => `${name}=${device ?? ''}`);
  return [observedGeneration, pods, awake, conditions, devices.sort()];
}

export async function writeStatus(pipeline: MediaPipeline, status: Status, cluster: Cluster): Promise<void> {
  const before = pipeline.status;
  if (isDeepStrictEqual(before, status)) return;
  const isAlike = before && isDeepStrictEqual(withoutFigures(before), withoutFigures(status));
  if (isAlike && cluster.sinceWritten(pipeline) < figuresEveryMs) return;
  await cluster.setStatus(pipeline, status);
  for (const { type, status: value, reason, message } of status.conditions) {
    const earlier = before?.conditions.find((condition) => condition.type === type);
    if (bad[type] === value && (earlier?.status !== value || earlier.reason !== reason))
      await announce(cluster.api, pipeline, 'Warning', reason, message);
  }
}
