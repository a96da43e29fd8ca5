import type { KubernetesObject, V1ObjectMeta } from '@kubernetes/client-node';
import { z } from 'zod';
import { defaultPools, queueNames } from '#jobs';

export const group = 'safelight.dev';
export const apiVersion = `${group}/v1alpha1`;

const rules = (...list: [rule: string, message: string][]): Record<string, unknown> => ({
  'x-kubernetes-validations': list.map(([rule, message]) => ({ rule, message })),
});

/** A Kubernetes type that we hand on as it is. The API server checks it when the Deployment is applied. */
const passedOn = z.looseObject({}).meta({ 'x-kubernetes-preserve-unknown-fields': true });
const count = z.int32().min(0);
const seconds = z.int32().min(1);
const quantity = z.string().regex(/^\d+(\.\d+)?([KMGTP]i|[kMGTP])?$/);
const env = z
  .array(z.object({ name: z.string().min(1), value: z.string().optional(), valueFrom: passedOn.optional() }))
  .optional();
const standardPools = Object.keys(defaultPools);

const poolSchema = z
  .object({
    queues: z
      .array(z.enum(queueNames).meta({ maxLength: 32 }))
      .min(1)
      .max(32)
      .optional()
      .describe(
        `The queues that the pool serves. Needed unless it is one of ${standardPools.join(', ')}. A pool that serves "render" runs the edge.`,
      ),
    minReplicas: count.default(0).describe('The fewest pods. At 0 the pool sleeps when it has no work.'),
    maxReplicas: count.max(1000).default(4).describe('The most pods.'),
    concurrency: z
      .int32()
      .min(1)
      .max(256)
      .default(4)
      .describe(
        'Jobs of each queue that one pod runs at once. For the edge, the renders in flight that one pod should carry.',
      ),
    targetDrainSeconds: seconds
      .default(60)
      .describe('The pool gets enough pods to finish the waiting work in this time.'),
    scaleDownAfterSeconds: count
      .default(300)
      .describe('A pod is removed only when it has not been needed for this long.'),
    terminationGraceSeconds: seconds
      .min(15)
      .default(300)
      .describe('How long a stopping pod may go on with its jobs before it hands them back.'),
    device: z
      .enum(['cpu', 'cuda'])
      .default('cpu')
      .describe('Where models run. cuda adds the GPU request, toleration, runtime class and image.'),
    paused: z.boolean().default(false).describe('Takes the pool to zero. Running jobs finish, and the rest wait.'),
    env: env.describe("Variables for this pool, over the pipeline's."),
    resources: passedOn
      .optional()
      .describe(
        "Requests and limits of the container. Ephemeral storage is requested for its queues' models and files, unless it is given.",
      ),
    tmpSizeLimit: quantity
      .default('20Gi')
      .describe(
        'The most that a pod may keep in /tmp, where files are decoded and streams are made. Past it, the pod is evicted.',
      ),
    nodeSelector: z.record(z.string(), z.string()).optional().describe('Labels that a node must have.'),
    tolerations: z.array(passedOn).optional().describe('Tolerations of the pods.'),
    affinity: passedOn.optional().describe('Affinity of the pods.'),
  })
  .meta(
    rules(
      ['self.minReplicas <= self.maxReplicas', 'minReplicas must not be greater than maxReplicas'],
      [
        "!has(self.queues) || !('render' in self.queues) || size(self.queues) == 1",
        'a pool that serves the render queue runs the edge, and can serve no other queue',
      ],
    ),
  );

const serves = (queue: string, standard: string): string =>
  `(has(self[name].queues) ? '${queue}' in self[name].queues : name == '${standard}')`;

export const specSchema = z
  .object({
    image: z.string().min(1).describe('The image of the workers and the edge.'),
    imagePullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']).optional().describe('When the image is pulled.'),
    imagePullSecrets: z
      .array(z.object({ name: z.string() }))
      .optional()
      .describe('Secrets for pulling the image.'),
    connectionSecret: z
      .string()
      .min(1)
      .describe(
        'A Secret of SAFELIGHT_* settings, given to every pod. The operator reads SAFELIGHT_VALKEY_URL from it, unless env sets that.',
      ),
    paused: z.boolean().default(false).describe('Pauses every pool but the edge: delivery goes on, and jobs wait.'),
    env: env.describe('Variables for every pool, over those of the Secret.'),
    podAnnotations: z
      .record(z.string(), z.string())
      .optional()
      .describe('Annotations of every pod. Changing one restarts the pools.'),
    serviceAccountName: z
      .string()
      .optional()
      .describe("The pods' service account, for a cloud identity such as IRSA. It needs no access to Kubernetes."),
    securityContext: passedOn.optional().describe("The pods' security context. Default: user and group 1000."),
    nodeSelector: z
      .record(z.string(), z.string())
      .optional()
      .describe('Labels that the nodes of every pool must have.'),
    volumes: z.array(passedOn).optional().describe('More volumes for every pod, such as a private CA.'),
    volumeMounts: z.array(passedOn).optional().describe('Where every pod mounts them.'),
    modelCacheSizeLimit: quantity.default('20Gi').describe('The most models that a pod keeps where there is no claim.'),
    modelCacheClaim: z
      .string()
      .optional()
      .describe('A PersistentVolumeClaim in which pods keep models. Without it, each pod fetches them when it starts.'),
    gpu: z
      .object({
        image: z.string().optional().describe('The CUDA image. Default: the image, with -cuda after its tag.'),
        resourceName: z
          .string()
          .default('nvidia.com/gpu')
          .describe('The resource that is requested, and the taint that is tolerated.'),
        runtimeClassName: z
          .string()
          .default('nvidia')
          .describe(
            'The runtime class, or empty for none. The default is left out in a cluster that does not have it.',
          ),
      })
      .prefault({})
      .describe('What device: cuda adds to a pool.'),
    pools: z
      .record(z.string(), poolSchema)
      .describe('The pools, by name. Each becomes a Deployment.')
      .meta({
        maxProperties: 32,
        ...rules(
          [
            "self.all(name, name.matches('^[a-z]([a-z0-9-]{0,18}[a-z0-9])?$'))",
            'a pool name must be at most 20 lower-case letters, digits and dashes',
          ],
          [
            `self.all(name, has(self[name].queues) || name in ${JSON.stringify(standardPools)})`,
            `a pool needs queues unless it is one of ${standardPools.join(', ')}`,
          ],
          [
            `self.all(name, self[name].minReplicas > 0 || !${serves('render', 'render')})`,
            'the edge needs minReplicas of 1 or more, as nothing would wake it for a request',
          ],
        ),
      }),
  })
  .describe('The worker pools, and how they are sized.');

const conditionSchema = z.object({
  type: z.string(),
  status: z.enum(['True', 'False', 'Unknown']),
  reason: z.string(),
  message: z.string(),
  observedGeneration: z.int(),
  lastTransitionTime: z.string().meta({ format: 'date-time' }),
});

const poolStatusSchema = z.object({
  replicas: count.describe('The pods that the operator wants.'),
  readyReplicas: count.describe('The pods that are ready.'),
  backlog: count.optional().describe('Waiting, due and running jobs. Absent while the queues cannot be read.'),
  oldestWaitSeconds: count.optional().describe('The longest wait among the jobs that were sampled.'),
  drainSeconds: count.optional().describe('The estimated time to finish the backlog with these replicas.'),
  device: z.string().optional().describe('Where the running pods have really loaded their models.'),
  reason: z.string().describe('Why the pool has this many replicas.'),
});

export const statusSchema = z
  .object({
    observedGeneration: z.int().describe('The generation of the spec that this status is about.'),
    pods: z.string().describe('Ready and wanted pods, over all pools.'),
    backlog: count.optional().describe('Jobs, over all queues.'),
    awake: z.string().describe('The pools that have pods, and how many.'),
    pools: z.record(z.string(), poolStatusSchema).describe('The state of each pool.'),
    conditions: z
      .array(conditionSchema)
      .describe(
        'Ready, Reconciling, Stalled, QueueReachable, ServicesReachable, Scheduled, Evicted, QueuesServed, ScalingLimited and Paused.',
      )
      .meta({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['type'] }),
  })
  .describe('What the operator sees and has decided.');

export type Spec = z.output<typeof specSchema>;
export type PoolSpec = z.output<typeof poolSchema>;
export type Status = z.output<typeof statusSchema>;
export type PoolStatus = z.output<typeof poolStatusSchema>;
export type Condition = z.output<typeof conditionSchema>;

export interface MediaPipeline extends KubernetesObject {
  metadata: V1ObjectMeta & { name: string; uid: string; generation: number };
  spec: Spec;
  status?: Status;
}
