import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const urgentUntil = new AsyncLocalStorage<number>();
let pausedUntil = 0;

/** Lets work that somebody waits for have the cores before bulk work. Whatever runs outside `runFor` is urgent. */
export const urgency = {
  /** Runs work that is urgent for its first `ms`, and bulk after that. */
  runFor: <Result>(ms: number, work: () => Result): Result => urgentUntil.run(performance.now() + ms, work),

  isUrgent: (): boolean => performance.now() < (urgentUntil.getStore() ?? Infinity),

  /** Until this time of `performance.now()`, this process starts no new step of bulk work. */
  pauseBulkUntil(time: number): void {
    pausedUntil = time;
  },

  /** Called between steps of bulk work. It ends early once `hasUrgentWork` holds. */
  async yield(hasUrgentWork: () => boolean): Promise<void> {
    while (performance.now() < pausedUntil && !hasUrgentWork()) await sleep(5);
  },
};
