import assert from 'node:assert/strict';
import type { MediaPipeline } from '../../../operator/src/resource/schema.js';
import type { KubeApi } from '../../../operator/src/runtime/kube-api.js';
import { eventually } from '../../support/eventually.js';

/** Waits until a condition of the pipeline `main` is about its latest spec, and has these fields. Each may be a pattern. */
export function conditionBecomes(api: KubeApi, type: string, expected: object, limitSeconds?: number) {
  return eventually(async () => {
    const { metadata, status } = await api.get<MediaPipeline>('MediaPipeline', 'main');
    const found = status.conditions.find((condition) => condition.type === type);
    for (const [field, value] of Object.entries({ ...expected, observedGeneration: metadata.generation }))
      assert.ok(value instanceof RegExp ? value.test(found[field]) : value === found[field], JSON.stringify(found));
  }, limitSeconds);
}
