import { z } from 'zod';
import { specSchema } from '../operator/src/resource/schema.js';

const text = z.string();
const flag = z.boolean();
const anyObject = z.looseObject({});
const labels = z.record(text, text);
const url = z.string().regex(/^(https?:\/\/\S+)?$/);
const placement = { resources: anyObject, nodeSelector: labels.optional(), tolerations: z.array(anyObject).optional() };
const program = { ...placement, replicas: z.int().min(0), affinity: anyObject };

const hosts = { enabled: flag, apiHost: text, cdnHost: text, storageHost: text };
const password = { existingSecret: text.optional(), passwordKey: text.optional() };
const bundled = {
  ...placement,
  enabled: flag,
  image: text,
  storage: z.strictObject({ size: text, storageClass: text }),
};

const store = (external: z.ZodRawShape, more: z.ZodRawShape = password): z.ZodType =>
  z.strictObject({ ...bundled, ...more, external: z.strictObject({ url: text, existingSecret: text, ...external }) });

/** Strict throughout, so that a mistyped value is an error and not a default. */
const values = z.strictObject({
  global: anyObject.optional(),
  image: z.strictObject({
    repository: text.min(1),
    tag: text,
    architecture: text.optional(),
    pullPolicy: specSchema.shape.imagePullPolicy,
    pullSecrets: specSchema.shape.imagePullSecrets,
  }),
  settings: z.record(text.regex(/^[A-Z][A-Z0-9_]*$/), z.unknown()),
  extraEnv: specSchema.shape.env,
  extraVolumes: z.array(anyObject).optional(),
  extraVolumeMounts: z.array(anyObject).optional(),
  privateCa: z.strictObject({ configMap: text, secret: text, key: text }).optional(),
  serviceAccount: z.strictObject({ create: flag, name: text, annotations: labels }).optional(),
  urls: z.strictObject({ api: url, cdn: url, storage: url }),
  ingress: z.strictObject({
    ...hosts,
    className: text,
    tlsSecretName: text,
    annotations: labels,
  }),
  gateway: z.strictObject({ ...hosts, parentRefs: z.array(anyObject), scheme: z.enum(['http', 'https']) }).optional(),
  api: z.strictObject({ ...program, tmpSizeLimit: text.optional() }),
  operator: z.strictObject({ ...program, extraSecrets: z.array(text) }),
  pipeline: z.strictObject({
    enabled: flag,
    name: text,
    paused: flag,
    gpu: specSchema.shape.gpu.unwrap().strict(),
    pools: z.record(text, specSchema.shape.pools.valueType.strict().nullable()),
  }),
  backup: z
    .strictObject({
      ...placement,
      affinity: anyObject,
      claim: text,
      schedule: text,
      suspend: flag,
      keep: z.int().min(1),
      restoreFrom: text,
    })
    .optional(),
  admin: z.strictObject({ existingSecret: text, secretKey: text }).optional(),
  generation: z.strictObject({
    url,
    model: text,
    models: labels,
    sizes: z.array(text),
    existingSecret: text,
    secretKey: text,
  }),
  modelCache: z.strictObject({
    mirror: flag,
    persistence: z.strictObject({
      enabled: flag,
      existingClaim: text,
      size: text,
      storageClass: text,
      accessModes: z.array(text),
    }),
  }),
  postgresql: store(
    { urlKey: text, listenUrl: text.optional(), listenUrlKey: text.optional() },
    { ...password, sharedMemory: text.optional() },
  ),
  valkey: store({ urlKey: text }),
  minio: store({
    accessKeyKey: text,
    secretKeyKey: text,
    bucket: text,
    region: text,
    workloadIdentity: flag.optional(),
  }),
  seaweedfs: z.strictObject({ ...bundled, ...password }).optional(),
  milvus: store({ tokenKey: text }),
  clamav: store(
    { urlKey: text },
    {
      maxFileSize: text.regex(/^\d+[KM]?$/),
      signatures: z
        .strictObject({ mirror: z.string().regex(/^(https?:\/\/[^\s']+)?$/), existingClaim: text })
        .optional(),
    },
  ),
  networkPolicy: z.strictObject({ enabled: flag, monitoringFrom: z.array(anyObject) }),
  monitoring: z.strictObject({ podMonitor: flag, alerts: flag, labels, dashboards: flag, dashboardLabels: labels }),
});

export const valuesSchema = z.toJSONSchema(values, { io: 'input', target: 'draft-7' });
