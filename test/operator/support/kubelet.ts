import { randomInt } from 'node:crypto';
import { PeriodicTask } from '#platform';
import type { ControlPlane } from './control-plane.js';
import { PodProcess } from './pod-process.js';

/** What an image is here: a folder to run its commands in, optionally with another command, or a runner of its own. */
export type Images = Record<string, { folder?: string; command?: string[]; Runner?: typeof PodProcess }>;

/** Stands in for the scheduler and the kubelet of one node, which has no GPU and no labels. */
export class Kubelet {
  readonly pods = new Map<string, PodProcess>();
  private readonly task = new PeriodicTask('The kubelet', 200, () => this.sync());
  /** Each pod gets an address of its own in the loopback range, so all can use the ports of their spec. */
  private readonly subnet = `127.${randomInt(1, 250)}.${randomInt(250)}`;

  constructor(
    private readonly plane: ControlPlane,
    private readonly namespaces: string[],
    private readonly images: Images,
  ) {
    this.task.start();
  }

  /** The ready pods of a component or a pool. */
  ready(name: string) {
    return [...this.pods.values()].filter(
      ({ pod, ready, stopping }) => ready && !stopping && Object.values(pod.metadata.labels).includes(name),
    );
  }

  async stop() {
    await this.task.stop();
    await Promise.all([...this.pods.values()].map((pod) => pod.stop(0)));
  }

  private async sync() {
    const { items } = await this.plane.api.send<{ items }>('GET', '/api/v1/pods').catch(() => ({ items: [] }));
    for (const pod of items.filter(({ metadata }) => this.namespaces.includes(metadata.namespace))) {
      const { uid, namespace, name, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
      const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
      if (!pod.spec.nodeName) {
        await this.schedule(pod, path);
      } else if (deletionTimestamp) {
        const stopped = this.pods.get(uid)?.stop(deletionGracePeriodSeconds) ?? Promise.resolve();
        stopped.then(() => this.plane.api.send('DELETE', path, { gracePeriodSeconds: 0 })).catch(() => {});
      } else if (!this.pods.has(uid)) {
        const image = this.images[pod.spec.containers[0].image];
        const Runner = image?.Runner ?? PodProcess;
        this.pods.set(uid, new Runner(this.plane, pod, `${this.subnet}.${this.pods.size + 2}`, image));
      }
    }
  }

  private async schedule({ metadata, spec, status }, path: string) {
    const wantsGpu = spec.containers[0].resources?.limits?.['nvidia.com/gpu'];
    const obstacle = wantsGpu
      ? 'Insufficient nvidia.com/gpu'
      : Object.keys(spec.nodeSelector ?? {}).length > 0 && 'no node matches the selector';
    if (!obstacle) {
      await this.plane.api.send('POST', `${path}/binding`, {
        metadata: { name: metadata.name },
        target: { name: 'stand-in' },
      });
    } else if (!status.conditions) {
      const conditions = [
        {
          type: 'PodScheduled',
          status: 'False',
          reason: 'Unschedulable',
          // A GPU never comes, so its pod is shown as it would be an hour later.
          lastTransitionTime: new Date(Date.now() - (wantsGpu ? 3_600_000 : 0)).toISOString(),
          message: `0/1 nodes are available: ${obstacle}`,
        },
      ];
      await this.plane.api.send('PATCH', `${path}/status`, { status: { conditions } }, 'application/merge-patch+json');
    }
  }
}
