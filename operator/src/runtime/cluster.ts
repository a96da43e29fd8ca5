import type { KubernetesObject } from '@kubernetes/client-node';
import { pipelineLabel } from '../resource/pools.js';
import type { MediaPipeline, Status } from '../resource/schema.js';
import { KubeError, type KubeApi, type Named } from './kube-api.js';
import { ResourceCache } from './resource-cache.js';

export const ownedKinds = ['Deployment', 'Service', 'PodDisruptionBudget'] as const;

type Watched = (typeof ownedKinds)[number] | 'Pod' | 'MediaPipeline';

/** Changes whenever something that we may have set does. A Service has no generation. */
function fingerprint({ metadata = {} }: KubernetesObject): string {
  const { uid, generation, resourceVersion, labels = {}, ownerReferences = [] } = metadata;
  return JSON.stringify([
    uid,
    generation ?? resourceVersion,
    Object.entries(labels).sort(),
    ownerReferences.map((owner) => owner.uid),
  ]);
}

/** What the operator knows of its namespace, and its writes to it. */
export class Cluster {
  onChange = (): void => undefined;
  private readonly mirrors: Record<Watched, ResourceCache>;
  /** How each object's last apply went, so that the same one is not sent again. */
  private readonly applied = new Map<string, { sent: string; result: string; rejection?: KubeError; at: number }>();
  private readonly statusWrittenAt = new Map<string, number>();

  constructor(readonly api: KubeApi) {
    const mirror = (kind: Watched): ResourceCache =>
      new ResourceCache(api, kind, kind === 'MediaPipeline' ? undefined : pipelineLabel, () => this.onChange());
    this.mirrors = {
      MediaPipeline: mirror('MediaPipeline'),
      Deployment: mirror('Deployment'),
      Service: mirror('Service'),
      PodDisruptionBudget: mirror('PodDisruptionBudget'),
      Pod: mirror('Pod'),
    };
  }

  start(): void {
    for (const mirror of Object.values(this.mirrors)) mirror.start();
  }

  async stop(): Promise<void> {
    await Promise.all(Object.values(this.mirrors).map((mirror) => mirror.stop()));
  }

  get synced(): boolean {
    return Object.values(this.mirrors).every(({ synced }) => synced);
  }

  check(): Promise<void> {
    return this.synced ? Promise.resolve() : Promise.reject(new Error('the API server has not been listed yet'));
  }

  pipelines(): MediaPipeline[] {
    return (this.mirrors.MediaPipeline.list() as MediaPipeline[]).filter(({ metadata }) => !metadata.deletionTimestamp);
  }

  of<Found extends KubernetesObject = KubernetesObject>(pipeline: MediaPipeline, kind: Watched): Found[] {
    return this.mirrors[kind]
      .list()
      .filter(({ metadata }) => metadata?.labels?.[pipelineLabel] === pipeline.metadata.name) as Found[];
  }

  /** Applies an object, unless neither it nor our wish for it has changed since we last did. */
  async ensure(pipeline: MediaPipeline, object: Named): Promise<void> {
    const {
      kind,
      metadata: { name },
    } = object;
    const key = `${kind}/${name}`;
    const sent = JSON.stringify(object);
    const mirror = this.mirrors[kind as Watched];
    const live = this.of(pipeline, kind as Watched).find(({ metadata }) => metadata?.name === name);
    const seen = live ? fingerprint(live) : '';
    const last = this.applied.get(key);
    if (last?.sent === sent && last.result === seen) {
      if (!last.rejection) return;
      // A quota or a policy may have changed since.
      if (Date.now() - last.at < 30_000) throw last.rejection;
    }
    try {
      if (!live) await this.assertUnclaimed(pipeline, object);
      const result = await this.api.apply(object);
      mirror.remember(result);
      this.applied.set(key, { sent, result: fingerprint(result), at: Date.now() });
    } catch (error) {
      if (error instanceof KubeError && error.isRejection)
        this.applied.set(key, { sent, result: seen, rejection: error, at: Date.now() });
      throw error;
    }
  }

  async remove(kind: Watched, name: string): Promise<void> {
    await this.api.remove(kind, name);
    this.applied.delete(`${kind}/${name}`);
  }

  async setStatus({ metadata: { name } }: MediaPipeline, status: Status): Promise<void> {
    const object = { kind: 'MediaPipeline', metadata: { name }, status } as const;
    this.mirrors.MediaPipeline.remember(await this.api.apply(object, '/status'));
    this.statusWrittenAt.set(name, Date.now());
  }

  sinceWritten({ metadata: { name } }: MediaPipeline): number {
    return Date.now() - (this.statusWrittenAt.get(name) ?? 0);
  }

  /** A forced apply would take over anything of the same name, such as the API's Deployment for a pool named "api". */
  private async assertUnclaimed(pipeline: MediaPipeline, { kind, metadata: { name } }: Named): Promise<void> {
    const existing = await this.api.get<KubernetesObject>(kind, name);
    const owners = existing?.metadata?.ownerReferences ?? [];
    if (existing && !owners.some((owner) => owner.kind === 'MediaPipeline' && owner.name === pipeline.metadata.name)) {
      throw new KubeError(422, `${kind} ${name} exists and is not this pipeline's: rename the pool`);
    }
  }
}
