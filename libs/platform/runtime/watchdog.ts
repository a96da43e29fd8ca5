import { setTimeout as sleep } from 'node:timers/promises';

interface Call {
  since: number;
  abort: () => void;
}

/** A probe needs many rounds of the event loop. So the time is counted in short timers, which a busy process stretches too. */
async function listenFor(ms: number, signal: AbortSignal): Promise<false> {
  const steps = 40;
  for (let step = 0; step < steps && !signal.aborted; step++) await sleep(ms / steps, undefined, { ref: false });
  return false;
}

/**
 * Tells a frozen service from a slow call. While a call is overdue, the service is probed. If neither the probe nor any
 * call gets an answer, all calls are failed, and so are new ones until it speaks again. So no call needs a time limit.
 */
export class Watchdog {
  private readonly calls = new Set<Call>();
  private heardAt = 0;
  private silent = false;
  private monitoring = false;

  /** Any outcome of `probe`, even an error, shows that the service is not frozen. */
  constructor(
    private readonly probe: (signal: AbortSignal) => Promise<unknown>,
    private readonly timing = { overdueMs: 1000, silenceMs: 4000 },
  ) {}

  /** Gives the function to call when the call has ended. A failure is no sign of life: it may be a time-out of our own. */
  watch(abort: () => void): (succeeded: boolean) => void {
    if (this.silent) {
      queueMicrotask(abort);
      return () => undefined;
    }
    const call = { since: performance.now(), abort };
    this.calls.add(call);
    if (!this.monitoring) void this.monitor();
    return (succeeded) => {
      if (this.calls.delete(call) && succeeded) this.heardAt = performance.now();
    };
  }

  /** Work that is given up on is not cancelled, and may still take effect when the service is back. */
  guard<Result>(work: () => Promise<Result>, failure: () => Error): Promise<Result> {
    if (this.silent) return Promise.reject(failure());
    return new Promise((resolve, reject) => {
      const ended = this.watch(() => reject(failure()));
      const outcome = work();
      outcome.then(
        () => ended(true),
        () => ended(false),
      );
      outcome.then(resolve, reject);
    });
  }

  private async monitor(): Promise<void> {
    const { overdueMs, silenceMs } = this.timing;
    for (this.monitoring = true; this.silent || this.calls.size > 0;) {
      if (!this.silent) await sleep(overdueMs / 2, undefined, { ref: false });
      const began = performance.now();
      const [oldest] = this.calls;
      if (!this.silent && !(oldest && began - oldest.since > overdueMs)) continue;

      const stop = new AbortController();
      const answered = await Promise.race([
        Promise.allSettled([this.probe(stop.signal)]),
        listenFor(silenceMs, stop.signal),
      ]);
      stop.abort();
      this.silent = !answered && this.heardAt < began;
      if (!this.silent) continue;
      const failed = [...this.calls];
      this.calls.clear();
      for (const { abort } of failed) abort();
    }
    this.monitoring = false;
  }
}
