import { Refusal, sortFailure, TimedOut, Unavailable } from '#platform';

export const maxTries = 4;
/** A time limit may have been passed only because the machine was busy. Each try costs the whole limit, so there are few. */
const maxTimedOutTries = 2;

export type FailureAction = { action: 'give-up' } | { action: 'retry' | 'wait'; delayMs: number };

/** What to do about a job that threw on its `tries`-th counted try. `random` is from 0 to 1. */
export function classifyFailure(thrown: unknown, tries: number, random: number): FailureAction {
  const error = sortFailure(thrown);
  const jitter = 1 + random / 2;
  if (error instanceof Unavailable)
    return { action: 'wait', delayMs: (error.options.retryAfterSeconds ?? 2) * 1000 * jitter };
  const allowed = error instanceof TimedOut ? maxTimedOutTries : error instanceof Refusal ? 1 : maxTries;
  if (tries >= allowed) return { action: 'give-up' };
  return { action: 'retry', delayMs: 1000 * 3 ** (tries - 1) * jitter };
}
