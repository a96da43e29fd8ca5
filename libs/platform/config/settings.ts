import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { cacheFolder } from './folders.js';
import { manifestSchema } from './model-manifest.js';
import { splitHosts, withPassword } from './service-urls.js';

const url = (...schemes: string[]): z.ZodURL =>
  z.url({
    protocol: new RegExp(`^(${schemes.join('|')})$`),
    error: ({ input }) => (input === undefined ? 'is not set' : `must be a ${schemes.join(':// or ')}:// URL`),
  });
const withoutEndSlashes = (value: string): string => value.replace(/(?<!\/)\/+$/, '');
const webUrl = url('http', 'https').overwrite(withoutEndSlashes);
const text = z.string({ error: 'is not set' });
const postgresUrl = text.refine(
  (value) => splitHosts(value).every((one) => url('postgres', 'postgresql').safeParse(one).success),
  'must be a postgres:// or postgresql:// URL',
);
const whole = z.coerce.number({ error: 'must be a number' }).int('must be a whole number');
const positive = whole.min(1, 'must be at least 1');
const port = whole.min(0).max(65535, 'must be at most 65535');
const list = z.string().transform((value) =>
  value
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean),
);
const isRange = (value: string): boolean => ipaddr.isValid(value) || ipaddr.isValidCIDR(value);
const modelName = z.string().regex(/^(none|\w[\w.-]*\/\w[\w.-]*)$/, 'must be OWNER/NAME, or none');
const model = (name: string): z.ZodDefault<z.ZodString> => modelName.default(name);
const json = z.string().transform((value, context): unknown => {
  try {
    return JSON.parse(value);
  } catch {
    context.addIssue('must be JSON');
    return z.NEVER;
  }
});

/** Every setting. `databaseUrl` is read from SAFELIGHT_DATABASE_URL, and so on. */
export const settingsSchema = z.object({
  databaseUrl: postgresUrl.describe(
    'PostgreSQL, as libpq takes it: `sslmode` and `sslrootcert` apply, and of several hosts the primary is used.',
  ),
  databasePassword: text.optional().describe("PostgreSQL's password, where it is kept apart from the URL."),
  databaseListenUrl: postgresUrl
    .optional()
    .describe('A direct address of PostgreSQL, for `LISTEN`, where the other leads to a pooler in transaction mode.'),
  databasePoolSize: positive.default(10).describe('Connections to PostgreSQL, for each process.'),
  valkeyUrl: url('redis', 'rediss').describe('Valkey or Redis. It needs `maxmemory-policy noeviction`.'),
  valkeyPassword: text.optional().describe("Valkey's password, where it is kept apart from the URL."),
  s3Url: webUrl.describe('The S3 endpoint, addressed in path style.'),
  s3PublicUrl: webUrl
    .optional()
    .describe('The address at which clients reach the store. Without it, presigned uploads go through the API.'),
  s3AccessKey: text
    .optional()
    .describe("The access key of the object store. Without it, the pod's AWS identity is used."),
  s3SecretKey: text.optional().describe('The secret key of the object store.'),
  s3Bucket: text.default('safelight').describe('The bucket. It is created if it is missing.'),
  s3Region: text.default('us-east-1').describe('The region that requests are signed for.'),
  milvusUrl: url('http', 'https', 'unix')
    .overwrite(withoutEndSlashes)
    .describe('Milvus, or the socket of Milvus Lite as `unix:///PATH`.'),
  milvusToken: text.optional().describe('`user:password` or an API key, where Milvus asks for one.'),

  baseUrl: webUrl.default('http://127.0.0.1:8080').describe('The public address of the API.'),
  cdnUrl: webUrl.default('http://127.0.0.1:8081').describe('The public address of the edge, or of the CDN before it.'),
  host: text
    .default('127.0.0.1')
    .describe('The address that a program listens on. `::` is every IPv6 and IPv4 address.'),
  port: port.default(8080).describe('The port of the API or the edge.'),
  trustedProxies: list
    .refine(
      (proxies) => proxies.every((proxy) => /^(loopback|linklocal|uniquelocal)$/.test(proxy) || isRange(proxy)),
      'must be addresses, CIDR ranges, loopback, linklocal or uniquelocal',
    )
    .prefault('loopback,linklocal,uniquelocal')
    .describe(
      'The proxies whose `X-Forwarded-For` tells visitors apart: addresses or CIDR ranges, separated by commas.',
    ),
  opsPort: port.optional().describe('A private port for `/metrics`, `/healthz` and `/readyz`.'),
  logLevel: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info').describe('The least level logged.'),
  shutdownSeconds: positive.default(25).describe('How long work may go on after SIGTERM before it is handed back.'),

  podName: text.optional().describe('The name under which a process reports to the operator, which sets it.'),
  queues: list.default([]).describe('The queues that a worker serves, separated by commas.'),
  cpus: positive
    .optional()
    .describe(
      'The cores that a process sizes its threads for. Default: all; in a pod, its CPU limit or else its request.',
    ),
  concurrency: positive
    .default(4)
    .describe('Jobs at once, for each queue of a worker. Two spare ones may come on top.'),
  tenantShare: z.coerce
    .number()
    .gt(0)
    .max(1)
    .default(0.75)
    .describe("The part of a queue's slots that one tenant may fill, rounded up. Its latest upload may take one more."),

  cache: text.prefault(cacheFolder()).describe('Where programs and models are kept. Default: the user cache folder.'),
  models: text.optional().describe('A folder of models, as `OWNER/NAME/FILE`. What it holds wins over the hub.'),
  modelMirror: z
    .stringbool()
    .default(false)
    .describe('Keep a copy of each model in the object store, so that only the first pod asks the hub.'),
  modelManifests: json
    .pipe(z.record(modelName, manifestSchema))
    .default({})
    .describe('How to run picture and passage models of your own choice, as JSON by name. See [Models](models.md).'),
  embeddingModel: modelName
    .optional()
    .describe(
      'For pictures and queries. Default: the one in use, and at first `google/siglip2-base-patch16-224`. A change builds a new index beside the old.',
    ),
  faceDetectionModel: model('opencv/face_detection_yunet').describe(
    'Finds faces. Like each of the next nine, it can be `none`.',
  ),
  faceRecognitionModel: model('opencv/face_recognition_sface').describe('Tells faces apart.'),
  ocrModel: model('RapidAI/rapidocr').describe('Reads text in pictures and scans.'),
  captionModel: model('HuggingFaceTB/SmolVLM-256M-Instruct').describe('Describes pictures.'),
  summaryModel: model('HuggingFaceTB/SmolLM2-360M-Instruct').describe('Summarizes documents and transcripts.'),
  speechModel: model('openai/whisper-base').describe('Transcribes speech.'),
  speechDetectionModel: model('snakers4/silero-vad').describe(
    'Finds where a recording has speech, for the model above.',
  ),
  passageModel: model('ibm-granite/granite-embedding-107m-multilingual').describe(
    'For passages of text. A change builds a new index beside the old.',
  ),
  rerankingModel: model('cross-encoder/mmarco-mMiniLMv2-L12-H384-v1').describe(
    'Reads the passages nearest to a query, and says whether they answer it.',
  ),
  cutoutModel: model('onnx-community/BiRefNet_lite-ONNX').describe('Removes backgrounds.'),
  moderationModel: model('none').describe('A classifier that moderates beside the image-text model.'),
  moderationCategories: json
    .pipe(z.record(z.string(), z.array(z.string())))
    .default({})
    .describe('More to flag, as JSON: `{"weapons": ["a photo of a gun"]}`. An empty list turns a category off.'),
  moderationThreshold: z.coerce
    .number()
    .min(0)
    .max(100)
    .default(60)
    .describe('The confidence at which a picture is held.'),
  extraLabels: list.default([]).describe('More labels, separated by commas. `parent/label` gives one a parent.'),
  summaryUrl: webUrl
    .optional()
    .describe('An OpenAI-compatible server that writes summaries in place of the local models, up to `/v1`.'),
  summaryKey: text.optional().describe('Its API key.'),
  summaryRemoteModel: text.default('default').describe('The model to ask it for. It must take pictures.'),
  generationUrl: webUrl
    .optional()
    .describe('A server of the OpenAI Images protocol, up to `/v1`. Without it, generative requests answer 503.'),
  generationKey: text.optional().describe('Its API key.'),
  generationModel: text.optional().describe("The model to ask it for. Default: the server's own."),
  generationModels: json
    .pipe(z.partialRecord(z.enum(['lite', 'standard', '4k']), z.string()))
    .default({})
    .describe('Another model for a tier, as JSON: `{"lite": "a-small-one"}`.'),
  generationSizes: list
    .refine(
      (sizes) =>
        sizes.join() === 'any' ||
        sizes.every((size) =>
          /^(25[6-9]|2[6-9]\d|[3-9]\d\d|[1-4]\d{3})x(25[6-9]|2[6-9]\d|[3-9]\d\d|[1-4]\d{3})$/.test(size),
        ),
      'must be any, or sizes such as 1024x1024 with sides from 256 to 4999',
    )
    .prefault('1024x1024,1536x1024,1024x1536')
    .describe('The sizes that it takes, separated by commas, or `any`.'),
  clamdUrl: url('tcp', 'unix')
    .optional()
    .describe('clamd, as `tcp://HOST:3310` or `unix:///PATH`. Without it, files are not scanned.'),
  device: z
    .enum(['cpu', 'cuda'])
    .default('cpu')
    .describe('Where models run, and H.264 is encoded. For a model, `cuda` without a GPU is an error.'),
  inferenceThreads: positive.optional().describe('Threads for each model. Default: `SAFELIGHT_CPUS`.'),
  inferenceBatch: positive.default(8).describe('The most inputs that go through a model at once.'),
  inferencePrecision: z
    .enum(['auto', 'fp32', 'fp16', 'int8'])
    .default('auto')
    .describe('`auto` is `fp16` on CUDA, `int8` on a CPU with VNNI or dot-product instructions, and else `fp32`.'),

  mapTileUrl: text
    .regex(/^https?:\/\/[\w.:-]+\/.*\{z\}/, 'must be a URL with {z}, {x} and {y} in its path')
    .optional()
    .describe(
      "Tiles for the console's map, as a URL with `{z}`, `{x}` and `{y}`. Without it, the map shows only countries.",
    ),
  mapAttribution: text.optional().describe('The credit that those tiles ask for.'),
  fonts: list.prefault('/usr/share/fonts').describe('The folders of fonts for text, separated by commas.'),
  libreoffice: text.default('soffice').describe("LibreOffice's program, which turns office files into PDF."),
  edgeMemoryBytes: positive
    .default(2 * 1024 ** 3)
    .describe("The memory that each edge keeps within. A container's lower limit takes its place."),
  renderMemoryBytes: positive.default(96 * 1024 ** 2).describe('Finished renders that each edge keeps in memory.'),
  pixelMemoryBytes: positive.default(128 * 1024 ** 2).describe('Decoded proxies that each edge keeps in memory.'),
  renderStoreBytes: positive.default(10 * 1024 ** 3).describe('Renders kept in the object store, over all tenants.'),
  renderStoreDays: positive.default(30).describe('How long an unused render stays in the object store.'),
  transcodeStoreBytes: positive
    .default(50 * 1024 ** 3)
    .describe('Renders of videos kept in the object store, over all tenants.'),
  transcodeWaitSeconds: whole
    .min(0)
    .default(50)
    .describe(
      'How long a request waits for a segment, or for the first bytes of a transcode, before it is answered 503.',
    ),
  renderQueueLength: positive
    .default(256)
    .describe('Renders of one visitor or token that may wait at one edge. More are answered 503.'),
  browserCacheSeconds: whole.min(0).default(300).describe('The `max-age` of a render. Nothing can purge a browser.'),
  cdnCacheSeconds: whole
    .min(0)
    .default(2_592_000)
    .describe('The `s-maxage` of a render, sent only if there is a purge hook.'),
  fetchCacheSeconds: positive.default(3600).describe('The longest that a render of a remote picture is reused.'),
  purgeUrl: url('http', 'https')
    .optional()
    .describe("Gets a POST of `{tags}`, up to 100 of them, when a CDN's copies must go."),
  purgeToken: text.optional().describe('Sent to the purge hook as a Bearer credential, and as `Fastly-Key`.'),
  allowPrivateHosts: list
    .default([])
    .describe(
      'Private hosts that tenants may name: names, addresses, `host:port` or CIDR ranges, separated by commas.',
    ),

  prices: json
    .pipe(z.record(z.string(), z.number().nonnegative()))
    .default({})
    .describe('Dollars a unit by usage type, as JSON, over the default price list.'),
  supportUrl: url('http', 'https').optional().describe('Gets a POST of each support ticket.'),
  adminKey: z
    .string()
    .regex(/^\S{16,}$/, 'must be at least 16 characters, with no space')
    .optional()
    .describe(
      'The credential of `/v1/admin`, which makes organizations and their keys. Without it, those routes answer 404.',
    ),
  encryptionKey: text
    .min(16, 'must be at least 16 characters')
    .optional()
    .describe(
      "Mixed into the key that encrypts sources' credentials and other products' secrets, so that a backup alone cannot open them. Keep it unchanged.",
    ),
  jwksUrl: url('http', 'https').optional().describe("An identity provider's keys. With it, its JWTs are credentials."),
  jwtIssuer: text.optional().describe('The `iss` that a JWT must have.'),
  jwtAudience: text.optional().describe('The `aud` that a JWT must have.'),
  jwtOrgClaim: text
    .default('org_id')
    .describe("The claim that holds the user's organization, or a list of them. It may be a path, such as `o.id`."),
  mcpRequestsPerMinute: positive.default(120).describe('For each credential, over all replicas.'),
  showCost: z.stringbool().default(true).describe('Whether JSON responses carry `cost`.'),

  maxOpenRequests: positive
    .default(1000)
    .describe('Requests and event streams that one token or visitor may have open at one pod. More are answered 429.'),
  tokenConcurrency: positive
    .default(16)
    .describe('Requests of one token that a pod works on at once. Its others wait their turn.'),
  maxWaitingJobs: positive
    .default(5000)
    .describe('Jobs that one token or visitor may have waiting. A request for more is answered 429.'),
  uploadMemoryBytes: positive
    .default(256 * 1024 ** 2)
    .describe('The memory of each API pod for uploads under way, each of which takes its size or 10 MB. Others wait.'),
  uploadSilenceSeconds: positive
    .default(60)
    .describe('How long a client may send nothing of a body that it has begun.'),

  maxUploadBytes: positive.default(5 * 1024 ** 3).describe('The largest file in one request.'),
  maxResumableBytes: positive.default(50 * 1024 ** 3).describe('The largest resumable upload.'),
  hashInRequestBytes: positive
    .default(100 * 1024 ** 2)
    .describe('A registered upload up to this size is hashed in the request, so a duplicate answers 200.'),
  trashDays: positive.default(30).describe('How long an asset stays in the trash.'),
  maxJsonBytes: positive.default(2 * 1024 ** 2).describe('The largest JSON body.'),
  maxMetadataBytes: positive.default(64 * 1024).describe('The largest `metadata` of an asset, as JSON.'),
  maxMetadataDepth: positive.default(10).describe('The most levels in `metadata`.'),
  maxTags: positive.default(200).describe('The most tags on an asset.'),
  maxTagLength: positive.default(200).describe('The most characters in a tag.'),
  maxSourcePixels: positive.default(16383 ** 2).describe('The largest picture that is decoded, frames counted.'),
  maxDocumentSeconds: positive.default(120).describe('The longest that converting one document may take.'),
  maxScanBytes: positive
    .max(2 * 1024 ** 3 - 2, 'must be under 2 GiB, which is the most that ClamAV scans')
    .default(1024 ** 3)
    .describe('A larger file is not scanned, and its record says so.'),
  maxTextLength: positive
    .default(1_000_000)
    .describe('The most characters of one document that are kept and searched.'),
  maxModerationFrames: positive
    .default(100)
    .describe('The most frames or pages of one file that moderation looks at. A file with more pages is held.'),
  maxOcrPages: positive.default(100).describe('The most scanned pages of one document that are read.'),
  maxTranscodeSeconds: positive
    .default(4 * 3600)
    .describe('The longest that making one transcode, stream or transcript may take.'),
  maxGenerationSeconds: positive
    .default(180)
    .describe('The longest that the image provider may take over one picture.'),
  maxJobSeconds: positive
    .default(1800)
    .describe('A job is taken to hang after this long, or as long for each 30 s of a recording.'),
  maxDocumentMemoryBytes: positive
    .default(2 * 1024 ** 3)
    .describe('The most memory that reading or converting one document may take.'),
  maxRenderSide: positive.default(16383).describe('The longest side of a render, in pixels.'),
  maxRenderPixels: positive.default(100_000_000).describe('The most pixels in a render, frames counted.'),
  maxRenderSeconds: positive.default(30).describe('The longest that one render may take.'),
  unsignedRendersPerMinute: positive.default(600).describe('Uncached renders of one asset through unsigned URLs.'),
  unsignedTranscodesPerHour: whole
    .min(0)
    .default(30)
    .describe(
      'New transcodes of one file through unsigned URLs. No more than this wait at once for one visitor, and ten times as many for one tenant.',
    ),
  maxRedirects: whole.min(0).default(5).describe('Redirects followed from an address that a tenant gave.'),
  remoteSilenceSeconds: positive.default(30).describe('How long a remote server may send nothing.'),
  maxIngestSeconds: positive.default(3600).describe('The longest that fetching a URL for an asset may take.'),
  maxFetchBytes: positive.default(100 * 1024 ** 2).describe('The largest remote picture for a render.'),
  maxFetchSeconds: positive.default(30).describe('The longest that fetching a picture for a render may take.'),
});

// A class as well as a type, so that Nest can inject it.
/* eslint-disable @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-extraneous-class */
export interface Settings extends z.output<typeof settingsSchema> {}
export abstract class Settings {}
/* eslint-enable */

export function variableName(key: string): string {
  return `SAFELIGHT_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** Reads a schema's keys from their variables, and names every one that is wrong. An empty variable is unset. */
export function loadSettings<Schema extends z.ZodObject>(schema: Schema, env = process.env): z.output<Schema> {
  const read = (key: string): string | undefined => env[variableName(key)] || undefined;
  const values = Object.keys(schema.shape).map((key) => {
    const service = /^(database|valkey)(Listen)?Url$/.exec(key)?.[1];
    return [key, service ? withPassword(read(key), read(`${service}Password`)) : read(key)];
  });
  const result = schema.safeParse(Object.fromEntries(values));
  if (result.success) return result.data;
  // Values stay out of the message: many of them hold passwords.
  const faults = result.error.issues.map(({ path: [key, ...inner], message }) =>
    [variableName(String(key)), ...(inner.length > 0 ? [`at ${inner.join('.')}:`] : []), message].join(' '),
  );
  throw new Error(`Wrong settings: ${faults.join('; ')}`);
}
