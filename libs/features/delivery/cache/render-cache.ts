import { LRUCache } from 'lru-cache';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { counter, keyOf, log, requester, Settings, shareWork } from '#platform';
import type { PlannedRender } from '../render/render-planner.js';
import { Renderer } from '../render/renderer.js';
import { StoredRenders, type RenderPlace } from './stored-renders.js';

const outcomes = counter('render_cache_total', 'Renders asked for, by where they came from.', ['source']);
export const countMemoryHit = outcomes.labels({ source: 'memory' });

export type Origin = 'memory' | 'store' | 'shared' | 'rendered';

type Wanted = PlannedRender & { isStoredByCaller?: true };

interface Found {
  bytes: Buffer;
  origin: Origin;
}

interface Entry extends RenderPlace {
  bytes: Buffer;
  stored: boolean;
}

/** Bounds what waits in memory while the store is slow. */
const maxUnwrittenBytes = 64 * 1024 ** 2;

const longLine = 8;

const currentParty = (): string => keyOf(requester.party());

/** Finished renders: in memory, and then in the object store. */
@Injectable()
export class RenderCache implements BeforeApplicationShutdown {
  private readonly memory: LRUCache<string, Entry>;
  private readonly underWay = new Map<string, { work: Promise<Found>; ahead: number }>();
  /** How many renders each party has under way. */
  private readonly counts = new Map<string, number>();
  private readonly writes = new Set<Promise<void>>();
  private unwrittenBytes = 0;

  constructor(
    { renderMemoryBytes }: Settings,
    private readonly store: StoredRenders,
    private readonly renderer: Renderer,
  ) {
    this.memory = new LRUCache({
      maxSize: renderMemoryBytes,
      maxEntrySize: Math.ceil(renderMemoryBytes / 8),
      sizeCalculation: ({ bytes }) => bytes.length + 500,
    });
  }

  /** A cheap render is written to the store only once it has been asked for a second time. */
  fromMemory(key: string): Buffer | undefined {
    const entry = this.memory.get(key);
    if (entry && !entry.stored) this.persist(entry);
    return entry?.bytes;
  }

  /** Simultaneous requests for one key share one render, unless that waits at the back of another party's long line. */
  async get(planned: Wanted): Promise<Found> {
    const result = await shareWork(async (): Promise<Found> => {
      const bytes = this.fromMemory(planned.key);
      if (bytes) return { bytes, origin: 'memory' };
      const shared = this.underWay.get(planned.key);
      const isStuck = shared && shared.ahead >= longLine && (this.counts.get(currentParty()) ?? 0) === 0;
      return shared && !isStuck ? { ...(await shared.work), origin: 'shared' } : this.begin(planned);
    });
    outcomes.inc({ source: result.origin });
    return result;
  }

  /** Resolves when the render is in the store, for every replica. */
  async warm(planned: PlannedRender): Promise<Buffer> {
    const { bytes, origin } = await this.get({ ...planned, isStoredByCaller: true });
    if (origin !== 'store') await this.store.write(planned, bytes);
    return bytes;
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.writes);
  }

  private begin(planned: Wanted): Promise<Found> {
    const party = currentParty();
    const ahead = this.counts.get(party) ?? 0;
    this.counts.set(party, ahead + 1);
    const work = this.fill(planned).finally(() => {
      const left = (this.counts.get(party) ?? 1) - 1;
      if (left === 0) this.counts.delete(party);
      else this.counts.set(party, left);
      if (this.underWay.get(planned.key)?.work === work) this.underWay.delete(planned.key);
    });
    this.underWay.set(planned.key, { work, ahead });
    return work;
  }

  private async fill(planned: Wanted): Promise<Found> {
    const { key, fileId } = planned;
    const stored = await this.store.read(planned);
    const { bytes, cheap } = stored ? { bytes: stored, cheap: true } : await this.renderer.render(planned);
    const entry = { key, fileId, bytes, stored: stored !== undefined };
    this.memory.set(key, entry);
    if (!cheap && !planned.isStoredByCaller) this.persist(entry);
    return { bytes, origin: stored ? 'store' : 'rendered' };
  }

  private persist(entry: Entry): void {
    if (this.unwrittenBytes > maxUnwrittenBytes) return;
    entry.stored = true;
    this.unwrittenBytes += entry.bytes.length;
    const write = requester
      .regardless(() => this.store.write(entry, entry.bytes))
      .catch((error: unknown) => log.warn({ err: error }, 'a render could not be stored'))
      .finally(() => {
        this.unwrittenBytes -= entry.bytes.length;
        this.writes.delete(write);
      });
    this.writes.add(write);
  }
}
