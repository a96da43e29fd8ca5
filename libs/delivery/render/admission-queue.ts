import { Unavailable } from '#platform';

export interface Workload {
  /** The most memory that it takes. */
  bytes: number;
  slow: boolean;
}

export interface Capacity {
  slots: number;
  slowSlots: number;
  /** For all running tasks together. */
  bytes: number;
  /** For the slow ones among them. No slow task may need more than this, and no quick one more than the rest. */
  slowBytes: number;
  line: number;
  waitMs: number;
}

const bytesOf = (tasks: Workload[]): number => tasks.reduce((sum, { bytes }) => sum + bytes, 0);

/** Lets tasks start in order, as far as capacity allows. A quick one may pass slow ones that are waiting. */
export class AdmissionQueue {
  private readonly running = new Set<Workload>();
  private readonly line = new Map<Workload, () => void>();

  constructor(
    private readonly capacity: Capacity,
    private readonly onShed: () => void,
  ) {}

  async run<Result>({ bytes, slow }: Workload, work: () => Promise<Result>): Promise<Result> {
    const task = { bytes, slow };
    await this.enter(task);
    try {
      return await work();
    } finally {
      this.running.delete(task);
      this.admit();
    }
  }

  private enter(task: Workload): Promise<void> {
    return new Promise((resolve, reject) => {
      const shed = (): void => {
        clearTimeout(timer);
        this.line.delete(task);
        this.onShed();
        reject(new Unavailable('The edge is busy', { retryAfterSeconds: 1 }));
        this.admit();
      };
      const timer = setTimeout(shed, this.capacity.waitMs);
      this.line.set(task, () => {
        clearTimeout(timer);
        resolve();
      });
      this.admit();
      if (this.line.size > this.capacity.line) shed();
    });
  }

  private admit(): void {
    let slowIsBlocked = false;
    for (const [task, start] of this.line) {
      if (this.running.size >= this.capacity.slots) return;
      if (task.slow ? (slowIsBlocked ||= !this.hasRoomForSlow(task)) : !this.hasRoomForQuick(task, slowIsBlocked))
        continue;
      this.line.delete(task);
      this.running.add(task);
      start();
    }
  }

  private hasRoomForSlow(task: Workload): boolean {
    const all = [...this.running, task];
    const slow = all.filter((other) => other.slow);
    const { slowSlots, slowBytes, bytes } = this.capacity;
    return slow.length <= slowSlots && bytesOf(slow) <= slowBytes && bytesOf(all) <= bytes;
  }

  /** One that passes a slow task stays out of the slow ones' memory, or a large task would wait for ever. */
  private hasRoomForQuick(task: Workload, passes: boolean): boolean {
    const all = [...this.running, task];
    const { slowBytes, bytes } = this.capacity;
    return bytesOf(all) <= bytes && (!passes || bytesOf(all.filter(({ slow }) => !slow)) <= bytes - slowBytes);
  }
}
