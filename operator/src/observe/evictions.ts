import type { CoreV1Event, V1Pod } from '@kubernetes/client-node';
import { poolLabel } from '../resource/pools.js';
import type { KubeApi } from '../runtime/kube-api.js';

export interface Eviction {
  pod: string;
  pool?: string;
  template?: string;
  at: number;
  /** The kubelet did it, for lack of disk or memory. Drains, preemptions and shutdowns of nodes are a cluster's routine. */
  byKubelet: boolean;
  cause: string;
}

/** How long an eviction is shown. */
export const recentMinutes = 15;
/** The Event comes a moment after its pod has ended. */
const eventWaitMs = 30_000;

export const hasEnded = ({ status }: V1Pod): boolean => status?.phase === 'Failed' || status?.phase === 'Succeeded';
export const templateOf = (pod?: V1Pod): string | undefined => pod?.metadata?.labels?.['pod-template-hash'];

function endOf({ status }: V1Pod): number {
  const unready = status?.conditions?.find(({ type }) => type === 'Ready')?.lastTransitionTime;
  const time = status?.containerStatuses?.[0]?.state?.terminated?.finishedAt ?? unready ?? status?.startTime;
  return new Date(time ?? 0).getTime();
}

/** The recent evictions of one pipeline's pods. They are remembered, since a drained pod is soon gone. */
export class Evictions {
  private readonly known = new Map<string, Eviction>();

  constructor(private readonly api: Pick<KubeApi, 'path' | 'send'>) {}

  async among(pods: V1Pod[], now: number): Promise<Eviction[]> {
    const isRecent = (at: number): boolean => now - at < recentMinutes * 60_000;
    for (const pod of pods) {
      const { name = '', labels, deletionTimestamp } = pod.metadata ?? {};
      const disruption = pod.status?.conditions?.find(
        ({ type, status }) => type === 'DisruptionTarget' && status === 'True',
      );
      const hasStopped = !deletionTimestamp && hasEnded(pod);
      const at = hasStopped ? endOf(pod) : new Date(disruption?.lastTransitionTime ?? 0).getTime();
      if (this.known.has(name) || !isRecent(at) || !(hasStopped || deletionTimestamp)) continue;
      const told = pod.status?.message ?? disruption?.message ?? (await this.eventOf(name));
      if (!told && now - at < eventWaitMs) continue;
      const cause = told ?? 'Its node gave no reason';
      const byKubelet = hasStopped && !/shut(ting )?down/i.test(cause);
      this.known.set(name, { pod: name, pool: labels?.[poolLabel], template: templateOf(pod), at, byKubelet, cause });
    }
    for (const [name, { at }] of this.known) if (!isRecent(at)) this.known.delete(name);
    return [...this.known.values()].sort((a, b) => a.at - b.at);
  }

  /** A pod that stops cleanly when it is evicted reads "Completed", and only an Event says what happened. */
  private async eventOf(pod: string): Promise<string | undefined> {
    const selector = encodeURIComponent(`involvedObject.name=${pod},reason=Evicted`);
    const path = `${this.api.path('Event')}?fieldSelector=${selector}`;
    const found = await this.api.send<{ items: CoreV1Event[] }>('GET', path).catch(() => undefined);
    return found?.items[0]?.message;
  }
}
