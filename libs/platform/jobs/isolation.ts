import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Jobs that may have killed their worker run one at a time, so that the guilty one takes no other suspect with it again.
 * Other jobs make way for a suspect too, but only for a moment, since any of them may run for an hour.
 */
export class Isolation {
  private readonly running = new Set<Promise<unknown>>();
  private lastSuspect: Promise<unknown> = Promise.resolve();
  private barrier: Promise<unknown> = Promise.resolve();

  constructor(private readonly graceMs = 3000) {}

  together<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.barrier.then(work);
    const ended: Promise<unknown> = Promise.allSettled([result]).then(() => this.running.delete(ended));
    this.running.add(ended);
    return result;
  }

  alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.lastSuspect.then(() => {
      const othersEnded = this.briefly(Promise.all(this.running));
      const outcome = othersEnded.then(work);
      this.barrier = othersEnded.then(() => this.briefly(outcome));
      return outcome;
    });
    this.lastSuspect = Promise.allSettled([result]);
    return result;
  }

  private briefly(work: Promise<unknown>): Promise<unknown> {
    return Promise.race([Promise.allSettled([work]), sleep(this.graceMs, undefined, { ref: false })]);
  }
}
