import { apply } from './src/apply/apply.js';
import { decide, type Memory } from './src/decide/decide.js';
import { observe, type Sources } from './src/observe/observe.js';
import { withRuntimeClass } from './src/observe/runtime-class.js';
import type { MediaPipeline } from './src/resource/schema.js';
import type { Cluster } from './src/runtime/cluster.js';

/** One pass over one pipeline. `memory` carries each pool's recent needs from pass to pass. */
export async function reconcile(
  pipeline: MediaPipeline,
  cluster: Cluster,
  sources: Sources,
  memory: Memory,
): Promise<void> {
  const observed = await observe(pipeline, cluster, sources);
  const decision = decide(pipeline.spec, observed, memory);
  for (const { pool, needs } of decision.pools) memory.set(pool.name, needs);
  await apply(await withRuntimeClass(pipeline, cluster.api), observed, decision, cluster);
}
