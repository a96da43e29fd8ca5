import type { V1ObjectMeta } from '@kubernetes/client-node';
import { gauge, log, PeriodicTask } from '#platform';
import { KubeError, type KubeApi } from './kube-api.js';

const name = 'safelight-operator';
const leaseSeconds = 15;
/** We stop acting well before anyone else may start. */
const actingMs = 10_000;

const leaderGauge = gauge('operator_leader', '1 in the operator that holds the Lease.');

interface Lease {
  metadata: V1ObjectMeta;
  spec: {
    holderIdentity?: string;
    leaseDurationSeconds?: number;
    acquireTime?: string;
    renewTime?: string;
    leaseTransitions?: number;
  };
}

/** Leader election by Lease. Expiry is judged by how long we have seen it unchanged, so clocks need not agree. */
export class Election {
  onElected = (): void => undefined;
  private readonly task = new PeriodicTask('Leader election', 2000, () => this.campaign());
  private renewedAt = -Infinity;
  private seen = { version: '', at: 0 };

  constructor(
    private readonly api: KubeApi,
    private readonly identity: string,
  ) {}

  get isLeader(): boolean {
    return performance.now() - this.renewedAt < actingMs;
  }

  start(): void {
    this.task.start();
  }

  /** Gives the Lease up, so that the next leader need not wait for it to expire. */
  async stop(): Promise<void> {
    await this.task.stop();
    if (!this.isLeader) return;
    this.renewedAt = -Infinity;
    const lease = await this.api.get<Lease>('Lease', name).catch(() => undefined);
    if (lease?.spec.holderIdentity !== this.identity) return;
    await Promise.allSettled([
      this.api.replace('Lease', name, { ...lease, spec: { ...lease.spec, holderIdentity: '' } }),
    ]);
  }

  private async campaign(): Promise<void> {
    const began = performance.now();
    const led: boolean = this.isLeader;
    try {
      this.renewedAt = (await this.claim()) ? began : -Infinity;
    } catch (error) {
      // Another candidate wrote first. The next round shows who leads.
      if (!(error instanceof KubeError && error.code === 409)) throw error;
    } finally {
      leaderGauge.set(Number(this.isLeader));
    }
    if (led || !this.isLeader) return;
    log.info('became the leader');
    this.onElected();
  }

  private async claim(): Promise<boolean> {
    const lease = await this.api.get<Lease>('Lease', name);
    const version = lease?.metadata.resourceVersion ?? '';
    if (version !== this.seen.version) this.seen = { version, at: performance.now() };
    const { holderIdentity: holder, leaseDurationSeconds = leaseSeconds, leaseTransitions = -1 } = lease?.spec ?? {};
    const ours = holder === this.identity;
    if (holder && !ours && performance.now() - this.seen.at < leaseDurationSeconds * 1000) return false;

    const now = new Date().toISOString().replace('Z', '000Z');
    const taking = !ours && { holderIdentity: this.identity, acquireTime: now, leaseTransitions: leaseTransitions + 1 };
    const spec = { ...lease?.spec, ...taking, leaseDurationSeconds: leaseSeconds, renewTime: now };
    await (lease
      ? this.api.replace('Lease', name, { ...lease, spec })
      : this.api.create('Lease', { metadata: { name }, spec }));
    return true;
  }
}
