import { Injectable } from '@nestjs/common';
import { WorkerHeartbeat } from '#jobs';
import { BadInput, counter, cpuCount, gauge, Settings } from '#platform';
import { AdmissionQueue, type Workload } from './admission-queue.js';

const inFlight = gauge('renders_in_flight', 'Renders that are running or waiting.');
const shed = counter('renders_shed_total', 'Renders refused with 503 because the edge was full.');

const mebibyte = 1024 ** 2;
/** The program itself, with the files that it is fetching and the renders that it has yet to store. */
const baseBytes = 512 * mebibyte;
/** Kept for quick renders. One that needs more counts as slow. */
const quickBytes = 128 * mebibyte;

/** Where renders run: a bounded number at once, a bounded line for the rest. */
@Injectable()
export class RenderPool {
  private readonly admission: AdmissionQueue;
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
    // One more than the cores, as a render also waits for the store. Slow ones always leave room for quick ones.
    this.admission = new AdmissionQueue(
      {
        slots: cores + 1,
        slowSlots: cores,
        bytes,
        slowBytes: this.maxBytes,
        line: settings.renderQueueLength,
        waitMs: 10_000,
      },
      () => shed.inc(),
    );
    heartbeat.countsRenders(() => {
      this.account(0);
      const { total, since, at } = this.load;
      this.load = { total: 0, since: at, at };
      return at > since ? total / (at - since) : this.count;
    });
  }

  async run<Result>({ bytes, slow }: Workload, work: () => Promise<Result>): Promise<Result> {
    if (bytes > this.maxBytes)
      throw new BadInput(
        `This render needs about ${Math.ceil(bytes / mebibyte)} MiB of memory, past the limit of ${Math.floor(this.maxBytes / mebibyte)}. Ask for a smaller size, fewer effects or fmt=jpeg, or raise SAFELIGHT_EDGE_MEMORY_BYTES`,
      );
    this.account(1);
    try {
      return await this.admission.run({ bytes, slow: slow || bytes > quickBytes }, work);
    } finally {
      this.account(-1);
    }
  }

  private account(change: number): void {
    const now = performance.now();
    this.load.total += this.count * (now - this.load.at);
    this.load.at = now;
    inFlight.set((this.count += change));
  }
}
