/** Bulk work pauses for this long at most, and earns half a second more for each second that it then runs. */
export const maxPauseMs = 10_000;
export const refillRate = 0.5;

/** Decides how long bulk work pauses for express jobs, so that a steady stream of them cannot starve it. */
export class PauseBudget {
  private readonly deadlines = new Map<string, number>();
  private creditMs = maxPauseMs;
  private notedAt = 0;
  private pausedUntil = 0;

  /** A job wants the cores for the next `ms`, whatever it said before. Gives the time at which bulk work goes on. */
  note(job: string, ms: number, now: number): number {
    const pausedMs = Math.max(0, Math.min(now, this.pausedUntil) - this.notedAt);
    this.creditMs = Math.min(maxPauseMs, this.creditMs - pausedMs + (now - this.notedAt - pausedMs) * refillRate);
    this.notedAt = now;
    this.deadlines.set(job, now + ms);
    for (const [id, deadline] of this.deadlines) if (deadline <= now) this.deadlines.delete(id);
    this.pausedUntil = Math.min(now + this.creditMs, Math.max(now, ...this.deadlines.values()));
    return this.pausedUntil;
  }
}
