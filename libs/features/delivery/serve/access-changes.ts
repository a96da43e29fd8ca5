import { LRUCache } from 'lru-cache';

/** Which assets, tenants and backgrounds have changed lately, and in what order. */
export class AccessChanges {
  /** Rises at each change, so that what was concluded before it can be told from what was concluded after. */
  epoch = 0;
  /** The epoch of the latest change that was missed or no longer fits. Anything may have changed up to then. */
  private forgotten = 0;
  private readonly epochs: LRUCache<string, number>;

  constructor(max = 20_000) {
    this.epochs = new LRUCache({
      max,
      dispose: (epoch, _, reason) => {
        if (reason === 'evict') this.forgotten = Math.max(this.forgotten, epoch);
      },
    });
  }

  record(id: string): void {
    this.epoch++;
    this.epochs.set(id, this.epoch);
  }

  recordUnknown(): void {
    this.epoch++;
    this.forgotten = this.epoch;
  }

  affect(ids: string[], since: number): boolean {
    if (since === this.epoch) return false;
    return since < this.forgotten || ids.some((id) => (this.epochs.peek(id.toLowerCase()) ?? 0) > since);
  }
}
