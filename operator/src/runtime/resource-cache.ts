import { makeInformer, type Informer, type KubernetesObject, type ObjectCache } from '@kubernetes/client-node';
import { log, messageOf } from '#platform';
import type { Kind, KubeApi } from './kube-api.js';

const version = (object?: KubernetesObject): number => Number(object?.metadata?.resourceVersion ?? 0);

/** The objects of one kind, kept current by a watch. */
export class ResourceCache {
  /** It has listed the objects at least once. */
  synced = false;
  private readonly informer: Informer<KubernetesObject> & ObjectCache<KubernetesObject>;
  /** Our own writes, until the watch has caught up with them. */
  private readonly written = new Map<string, { object: KubernetesObject; at: number }>();
  private retry?: NodeJS.Timeout;

  constructor(api: KubeApi, kind: Kind, selector: string | undefined, onChange: () => void) {
    const list = async (): ReturnType<KubeApi['list']> => {
      const found = await api.list(kind, selector);
      // After the informer has taken the list in.
      setImmediate(() => {
        this.synced = true;
        onChange();
      });
      return found;
    };
    this.informer = makeInformer(api.config, api.path(kind), list, selector);
    this.informer.on('change', onChange);
    this.informer.on('delete', ({ metadata }) => this.written.delete(metadata?.name ?? ''));
    // The informer lists again after a 410 by itself, but stops at any other error.
    this.informer.on('error', (error: unknown) => {
      log.warn(`the watch of ${kind} broke, and will be opened again: ${messageOf(error)}`);
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.start(), 1000 + Math.random() * 1000);
    });
  }

  start(): void {
    void this.informer.start();
  }

  async stop(): Promise<void> {
    clearTimeout(this.retry);
    await this.informer.stop();
  }

  list(): KubernetesObject[] {
    const objects = new Map(this.informer.list().map((object) => [object.metadata?.name ?? '', object]));
    for (const [name, { object, at }] of this.written) {
      if (version(object) > version(objects.get(name)) && Date.now() - at < 30_000) objects.set(name, object);
      else this.written.delete(name);
    }
    return [...objects.values()];
  }

  /** Without this, the next pass could act on what was there before our write. */
  remember(object: KubernetesObject): void {
    this.written.set(object.metadata?.name ?? '', { object, at: Date.now() });
  }
}
