import type { Party, TenantId } from '#platform';

export const queueNames = [
  'fetch',
  'ingest',
  'documents',
  'index',
  'query',
  'housekeeping',
  'render',
  'embedding',
  'analysis',
  'cutout',
  'face',
  'generation',
  'hls',
  'segments',
] as const;

export type QueueName = (typeof queueNames)[number];

/** Beside each queue lies another, for what must not wait for one of its slots: spare jobs, and each party's first call. */
export const spareQueue = (queue: QueueName): BullQueueName => `${queue}-spare`;

export type BullQueueName = QueueName | `${QueueName}-spare`;

export const bullQueueNames = queueNames.flatMap((queue): BullQueueName[] => [queue, spareQueue(queue)]);

/** How many jobs of a queue may run beyond its slots, over all of its workers. A download takes hardly any memory. */
export const spareJobs = (queue: QueueName): number => (queue === 'fetch' ? 16 : 2);

/** How many jobs of a queue a worker takes for each unit of its concurrency. A download mostly waits, and a viewer wants picture and sound at once. */
export const slotsEach = (queue: QueueName): number => ({ fetch: 16, segments: 4 })[queue as string] ?? 1;

/** Whoever serves `hls` serves `segments` too. That has slots of its own, so that no viewer waits for a long transcode. */
export const withCompanions = (queues: QueueName[]): QueueName[] => [
  ...new Set(queues.includes('hls') ? [...queues, 'segments' as const] : queues),
];

/** Checks the queues that a worker was given. */
export function parseQueues(names: string[]): QueueName[] {
  const known = queueNames.filter((name) => names.includes(name));
  if (known.length > 0 && known.length === new Set(names).size) return withCompanions(known);
  throw new Error(`SAFELIGHT_QUEUES must list some of ${queueNames.join(', ')}; got "${names.join()}"`);
}

/** Jobs carry ids, never state: a handler reads what is true when it runs. */
export interface JobPayloads {
  /** One queue's turn at an asset: it runs every stage that is ready there. */
  [turn: `ingest.${string}`]: { assetId: string; fileId: string };
  /** Runs again the stages that did not get done. */
  'asset.resume': { assetId: string };
  'assets.reprocess': { afterId: string; stages?: string[]; force?: boolean };
  'files.release': { fileIds: string[] };
  'vectors.remove': { assetIds: string[] };
  'vectors.add': { assetId: string };
  'vectors.migrate': { assetId: string; from: string; to: string };
  'passages.migrate': JobPayloads['vectors.migrate'];
  'ticket.forward': { ticketId: string };
  /** Makes a derived file of that kind. */
  [kind: `derive.${string}`]: { assetId: string; fileId: string; digest: string; taskId?: number };
  /** Does nothing. Its pool starts a worker for it, which is then ready for a video's first viewer. */
  'hls.wake': object;
  'hls.remove': { fileId: string; version: string };
  'face.propagate': { faceId: string; userId: string; name: string; privateTo: string };
  /** Groups faces that were stored with no group. Only a migration writes it. */
  'face.group': { assetId: string };
  'duplicates.scan': object;
  'generation.create': {
    taskId: number;
    prompt: string;
    aspect_ratio: string;
    quality: 'lite' | 'standard' | '4k';
    tags: string[];
    userId: string;
    keyId: string | null;
    keyName?: string;
  };
  /** One queue's turn at the gates of a file that is to replace an asset's. */
  'asset.replace': { assetId: string; replacementId: string };
  /** Brings in such a file from a URL, or from a large direct upload. */
  'replacement.fetch': JobPayloads['asset.replace'];
  /** Lists some pages of a source, from where the last such job stopped. */
  'source.sync': { sourceId: string };
  /** Brings one file's asset in line with its source. `differingFileId` is a file whose bytes were found to have changed. */
  'source.check': { sourceId: string; key: string; differingFileId?: string };
  /** Carries a change of a source over to a batch of its assets. */
  'source.propagate': { sourceId: string; change: 'access' | 'mode' | 'deletion'; afterId: string };
  'source.copy': { fileId: string; userId: string };
  'vectors.refresh': { assetId: string };
  'user.erase': { userId: string; isLast?: true };
  'tenant.erase': { isLast?: true };
  'upload.clear': { key: string };
  'cdn.purge': { tags: string[] };
  /** Posts this JSON, signed with that key's secret. */
  'notification.send': { url: string; body: string; keyId: string };
  'vectors.rebuild': { model: string; afterId: number };
}

export type JobName = keyof JobPayloads;

/** The queue of each job. One that is not here names its queue when it is written. */
export const jobQueues = {
  'vectors.migrate': 'analysis',
  'duplicates.scan': 'documents',
  'passages.migrate': 'documents',
  'face.propagate': 'face',
  'generation.create': 'generation',
  'assets.reprocess': 'housekeeping',
  'cdn.purge': 'housekeeping',
  'files.release': 'housekeeping',
  'hls.wake': 'hls',
  'hls.remove': 'housekeeping',
  'tenant.erase': 'housekeeping',
  'ticket.forward': 'housekeeping',
  'upload.clear': 'housekeeping',
  'user.erase': 'housekeeping',
  'vectors.add': 'index',
  'vectors.rebuild': 'index',
  'vectors.refresh': 'index',
  'vectors.remove': 'index',
  'asset.replace': 'ingest',
  'asset.resume': 'ingest',
  'replacement.fetch': 'fetch',
  'notification.send': 'fetch',
  'source.sync': 'fetch',
  'source.check': 'fetch',
  'source.copy': 'fetch',
  'source.propagate': 'housekeeping',
} as const satisfies Partial<Record<JobName, QueueName>>;

/** In fractions of a picture. */
type Box = Record<'left' | 'top' | 'width' | 'height', number>;

/** Questions that a request waits for. They skip the outbox, as nobody wants a late answer. */
export interface RpcTypes {
  'query.encode': {
    input: { model: string; text: string; kind: 'picture' | 'passage' };
    output: { vector: string; calibration: { midpoint: number; steepness: number } };
  };
  /** The answer is empty if there is no reranking model. */
  'query.rerank': { input: { query: string; passages: string[] }; output: { relevances: number[] } };
  'query.encodePicture': { input: { model: string; key: string }; output: { vector: string } };
  'duplicates.catchUp': { input: { tenant: TenantId }; output: object };
  /** In a stored picture that no asset has. Nothing of them is kept. Without a model for faces, there is no list. */
  'faces.find': { input: { key: string }; output: { boxes?: Box[] } };
  'places.lookUp': { input: { lat: number; lon: number }; output: { place: string | null } };
  'render.thumbnail': { input: { tenant: TenantId; assetId: string }; output: { thumbnail: string } };
  'render.eager': {
    input: { tenant: TenantId; assetId: string; isVideo: boolean; steps: string[]; extension?: string };
    output: { width?: number; height?: number; bytes?: number };
  };
  /** `from` and `into` are the ids of reserved files. */
  'render.incoming': {
    input: {
      tenant: TenantId;
      from: string;
      into: string;
      steps: string[];
      extension?: string;
      faces?: Box[];
      mayUsePrivate: boolean;
    };
    output: { fileHash: string; size: number; mimeType: string };
  };
}

export type RpcName = keyof RpcTypes;

/** What Valkey holds of a job. The rest stays in its row. */
export interface JobMessage {
  id: number;
  units: number;
}

export interface RpcMessage {
  input: unknown;
  callId: string;
  replyTo: string;
  /** How long the caller waits. */
  seconds: number;
  party: Party;
}
