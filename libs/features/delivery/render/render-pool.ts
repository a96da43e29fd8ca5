import { Injectable } from '@nestjs/common';
import { WorkerHeartbeat } from '#jobs';
import { BadInput, counter, cpuCount, FairQueue, gauge, requester, Settings, TurnedAway, Unavailable } from '#platform';

const inFlight = gauge('renders_in_flight', 'Renders that are running or waiting.');
const shed = counter('renders_shed_total', 'Renders refused with 503 because their line was full or too slow.');

const mebibyte = 1024 ** 2;
/** The program itself, with the files that it is fetching and the renders that it has yet to store. */
const baseBytes = 512 * mebibyte;
/** Kept for quick renders. One that needs more counts as slow. */
const quickBytes = 128 * mebibyte;
/** Long enough for a PDF viewer's whole strip of pages, and shorter than a proxy waits. */
const maxWaitSeconds = 50;

export interface Workload {
  /** The most memory that it takes. */
  bytes: number;
  slow: boolean;
}

/** Where renders run. Each waits for a slot and then for its memory. Slow ones have slots of their own, so that quick ones pass them. */
@Injectable()
export class RenderPool {
  private readonly quickSlots: FairQueue;
  private readonly slowSlots: FairQueue;
  private readonly memory: FairQueue;
  /** The most that one render may need. */
  readonly maxBytes: number;
  private count = 0;
  /** Render-milliseconds since `since`, up to `at`. */
  private load = { total: 0, since: performance.now(), at: performance.now() };

  constructor(settings: Settings, heartbeat: WorkerHeartbeat) {
    const cores = cpuCount();
    const limit = Math.min(settings.edgeMemoryBytes, process.constrainedMemory() || Infinity);
    const bytes = Math.max(2 * quickBytes, limit - baseBytes - settings.renderMemoryBytes - settings.pixelMemoryBytes);
    this.maxBytes = bytes - quickBytes;
    const limits = { spare: 2, maxWaiting: settings.renderQueueLength, maxWaitSeconds };
    const share = { held: Math.ceil(cores / 2) };
    // One more than the cores, as a quick render also waits for the store.
    this.quickSlots = new FairQueue({ resource: 'renders', capacity: cores + 1, share, ...limits });
    this.slowSlots = new FairQueue({ resource: 'slow renders', capacity: cores, share, ...limits });
    const capacity = this.maxBytes;
    this.memory = new FairQueue({ resource: 'render memory', capacity, spare: quickBytes, maxWaitSeconds });
    heartbeat.countsRenders(() => {
      this.account(0);
      const { total, since, at } = this.load;
      this.load = { total: 0, since: at, at };
      return at > since ? total / (at - since) : this.count;
    });
  }

  async take({ bytes, slow }: Workload): Promise<Disposable> {
    if (bytes > this.maxBytes)
      throw new BadInput(
        `This render needs about ${Math.ceil(bytes / mebibyte)} MiB of memory, past the limit of ${Math.floor(this.maxBytes / mebibyte)}. Ask for a smaller size, fewer effects or fmt=jpeg, or raise SAFELIGHT_EDGE_MEMORY_BYTES`,
      );
    const party = requester.party();
    const isSlow = slow || bytes > quickBytes;
    using turns = new DisposableStack();
    this.account(1);
    turns.defer(() => this.account(-1));
    try {
      turns.use(await (isSlow ? this.slowSlots : this.quickSlots).take());
      // In a lane of their own, or they would wait behind a large render of the same party.
      turns.use(await this.memory.take(bytes, isSlow ? party : { ...party, member: `${party.member}/quick` }));
    } catch (error) {
      if (error instanceof Unavailable || (error instanceof TurnedAway && error.status === 503)) shed.inc();
      throw error;
    }
    return turns.move();
  }

  private account(change: number): void {
    const now = performance.now();
    this.load.total += this.count * (now - this.load.at);
    this.load.at = now;
    this.count += change;
    inFlight.set(this.count);
  }
}
