import assert from 'node:assert/strict';
import { join } from 'node:path';
import { packageRoot } from '#platform';
import { ControlPlane } from '../../operator/support/control-plane.js';
import { eventually } from '../../support/eventually.js';
import type { Stack } from '../../support/stack.js';

/** The operator on a real API server, sizing a pool from the stack's queues. No kubelet runs that pool's pods. */
export async function startOperator(stack: Stack) {
  const plane = await new ControlPlane(stack.data.path('../plane')).start();
  await plane.supervisor.stop(['controllers']);
  await plane.kubectl('apply', '--server-side', '-f', join(packageRoot, 'crds'));
  await plane.kubectl(
    'create',
    'secret',
    'generic',
    'stack',
    `--from-literal=SAFELIGHT_VALKEY_URL=${stack.settings.valkeyUrl}`,
  );
  const spec = { image: 'safelight', connectionSecret: 'stack', pools: { embedding: {} } };
  const pipeline = { apiVersion: 'safelight.dev/v1alpha1', kind: 'MediaPipeline', metadata: { name: 'main' }, spec };
  await eventually(() => plane.apply(pipeline));

  await plane.startOperator('operator', 'default');
  const api = plane.apiOf('default');

  let concurrency = 1;
  return {
    pid: () => plane.pidOf('operator'),
    /** It acts on a change, and can read the queues. */
    async check() {
      const patch = { spec: { pools: { embedding: { concurrency: ++concurrency } } } };
      await api.merge('MediaPipeline', 'main', patch);
      await eventually(async () => {
        const {
          metadata,
          status: { conditions },
        } = await api.get('MediaPipeline', 'main');
        const { status, observedGeneration } = conditions.find(({ type }) => type === 'QueueReachable');
        assert.deepEqual([status, observedGeneration], ['True', metadata.generation]);
      });
    },
    stop: () => plane.stop(),
  };
}
