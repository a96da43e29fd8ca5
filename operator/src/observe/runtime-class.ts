import { LRUCache } from 'lru-cache';
import type { MediaPipeline } from '../resource/schema.js';
import { KubeError, type KubeApi } from '../runtime/kube-api.js';

/** NVIDIA's GPU operator and k3s make this class. On GKE, EKS and AKS there is none, and the default runtime has the GPU. */
const usualRuntimeClass = 'nvidia';

const answers = new LRUCache<KubeApi, boolean>({
  max: 1,
  ttl: 60_000,
  allowStaleOnFetchRejection: true,
  fetchMethod: ask,
});

/** Reading a RuntimeClass would need a ClusterRole, so the API server is asked whether it would admit a pod of it. */
async function ask(api: KubeApi): Promise<boolean> {
  const pod = { metadata: { generateName: 'trial-' }, spec: { runtimeClassName: usualRuntimeClass } };
  try {
    await api.send('POST', `${api.path('Pod')}?dryRun=All`, pod);
    return true;
  } catch (error) {
    if (!(error instanceof KubeError && error.isRejection)) throw error;
    return !/RuntimeClass .* not found/.test(error.message);
  }
}

/** The pipeline, less the usual runtime class if this cluster does not have it. */
export async function withRuntimeClass(pipeline: MediaPipeline, api: KubeApi): Promise<MediaPipeline> {
  const { spec } = pipeline;
  const usesGpu = Object.values(spec.pools).some(({ device }) => device === 'cuda');
  if (!usesGpu || spec.gpu.runtimeClassName !== usualRuntimeClass || (await answers.forceFetch(api).catch(() => true)))
    return pipeline;
  return { ...pipeline, spec: { ...spec, gpu: { ...spec.gpu, runtimeClassName: '' } } };
}
