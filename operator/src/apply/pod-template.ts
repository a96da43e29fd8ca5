import type {
  V1Container,
  V1EnvVar,
  V1PodTemplateSpec,
  V1ResourceRequirements,
  V1Volume,
  V1VolumeMount,
} from '@kubernetes/client-node';
import type { QueueName } from '#jobs';
import type { Pool } from '../resource/pools.js';
import type { Spec } from '../resource/schema.js';

export const httpPort = 8080;
const opsPort = 9464;
/** Endpoints take a moment to drop a stopping pod; the edge keeps answering meanwhile. */
const edgeDrainSeconds = 3;

/** The GiB of models and of files in progress that a queue's pods usually hold. Any other needs 2. */
const usualDisk: Partial<Record<QueueName, number>> = { query: 6, embedding: 8, analysis: 8, hls: 10 };

/** A volume's size limit reserves nothing, and GKE Autopilot evicts a pod that uses more than it has requested. */
function resourcesOf({ gpu }: Spec, pool: Pool): V1ResourceRequirements {
  const { requests, limits, ...others }: V1ResourceRequirements = pool.resources ?? {};
  const disk = limits?.['ephemeral-storage'] ?? `${Math.max(...pool.queues.map((queue) => usualDisk[queue] ?? 2))}Gi`;
  return {
    ...others,
    requests: { 'ephemeral-storage': disk, ...requests },
    limits: pool.device === 'cuda' ? { [gpu.resourceName]: '1', ...limits } : limits,
  };
}

export function cudaImageOf({ image, gpu }: Spec): string {
  // A digest names one image, so it cannot lead to its CUDA variant.
  const tagged = image.replace(/@.*/, '');
  return gpu.image || (/:[^/]+$/.test(tagged) ? `${tagged}-cuda` : `${tagged}:latest-cuda`);
}

/** Kubernetes rounds the quantity up to whole cores. */
function cpuShare({ limits, requests }: V1ResourceRequirements): V1EnvVar[] {
  const resource = limits?.cpu ? 'limits.cpu' : requests?.cpu && 'requests.cpu';
  return resource ? [{ name: 'SAFELIGHT_CPUS', valueFrom: { resourceFieldRef: { resource, divisor: '1' } } }] : [];
}

function environment(spec: Spec, pool: Pool): V1EnvVar[] {
  const ours = {
    SAFELIGHT_HOST: '::',
    SAFELIGHT_PORT: httpPort,
    SAFELIGHT_OPS_PORT: opsPort,
    SAFELIGHT_QUEUES: pool.queues.join(),
    SAFELIGHT_CONCURRENCY: pool.concurrency,
    SAFELIGHT_DEVICE: pool.device,
    SAFELIGHT_CACHE: '/cache',
    // Leaves time to hand the jobs back before the kill.
    SAFELIGHT_SHUTDOWN_SECONDS: pool.terminationGraceSeconds - 10,
  };
  const variables: V1EnvVar[] = [
    ...cpuShare(pool.resources ?? {}),
    ...(spec.env ?? []),
    ...(pool.env ?? []),
    // Last, so that nothing makes a pod differ from what the operator sizes it as.
    ...Object.entries(ours).map(([name, value]) => ({ name, value: String(value) })),
    { name: 'SAFELIGHT_POD_NAME', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
  ];
  return [...new Map(variables.map((variable) => [variable.name, variable])).values()];
}

function container(spec: Spec, pool: Pool): V1Container {
  const isEdge = pool.program === 'edge';
  const onGpu = pool.device === 'cuda';
  const probe = (path: string) => ({ httpGet: { path, port: 'ops' }, timeoutSeconds: 5 }) as const;
  return {
    name: pool.program,
    image: onGpu ? cudaImageOf(spec) : spec.image,
    imagePullPolicy: spec.imagePullPolicy,
    // Not `command`, which would replace the image's init.
    args: ['node', `dist/apps/${pool.program}/main.js`],
    envFrom: [{ secretRef: { name: spec.connectionSecret } }],
    env: environment(spec, pool),
    ports: [{ name: 'ops', containerPort: opsPort }, ...(isEdge ? [{ name: 'http', containerPort: httpPort }] : [])],
    resources: resourcesOf(spec, pool),
    // Half an hour, for a first download of the models.
    startupProbe: { ...probe('/healthz'), periodSeconds: 2, failureThreshold: 900 },
    readinessProbe: { ...probe('/readyz'), periodSeconds: 5 },
    livenessProbe: { ...probe('/healthz'), periodSeconds: 15, failureThreshold: 4 },
    lifecycle: isEdge ? { preStop: { sleep: { seconds: edgeDrainSeconds } } } : undefined,
    // So that the reason for a crash can be shown in the pipeline's conditions.
    terminationMessagePolicy: 'FallbackToLogsOnError',
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
    volumeMounts: [
      { name: 'tmp', mountPath: '/tmp' },
      { name: 'cache', mountPath: '/cache' },
      ...((spec.volumeMounts ?? []) as unknown as V1VolumeMount[]),
    ],
  };
}

export function podTemplate(spec: Spec, pool: Pool, labels: Record<string, string>): V1PodTemplateSpec {
  const onGpu = pool.device === 'cuda';
  const claimName = pool.program === 'worker' && spec.modelCacheClaim;
  const gpuToleration = { key: spec.gpu.resourceName, operator: 'Exists', effect: 'NoSchedule' };
  return {
    metadata: { labels, annotations: spec.podAnnotations },
    spec: {
      containers: [container(spec, pool)],
      volumes: [
        { name: 'tmp', emptyDir: { sizeLimit: pool.tmpSizeLimit } },
        {
          name: 'cache',
          ...(claimName
            ? { persistentVolumeClaim: { claimName } }
            : { emptyDir: { sizeLimit: spec.modelCacheSizeLimit } }),
        },
        ...((spec.volumes ?? []) as unknown as V1Volume[]),
      ],
      imagePullSecrets: spec.imagePullSecrets,
      serviceAccountName: spec.serviceAccountName,
      automountServiceAccountToken: false,
      // A Service named "safelight" would otherwise set SAFELIGHT_PORT.
      enableServiceLinks: false,
      terminationGracePeriodSeconds: pool.terminationGraceSeconds,
      securityContext: spec.securityContext ?? {
        runAsNonRoot: true,
        runAsUser: 1000,
        runAsGroup: 1000,
        fsGroup: 1000,
        seccompProfile: { type: 'RuntimeDefault' },
      },
      nodeSelector: { ...spec.nodeSelector, ...pool.nodeSelector },
      affinity: pool.affinity,
      tolerations: onGpu ? [...(pool.tolerations ?? []), gpuToleration] : pool.tolerations,
      runtimeClassName: (onGpu && spec.gpu.runtimeClassName) || undefined,
    },
  };
}
