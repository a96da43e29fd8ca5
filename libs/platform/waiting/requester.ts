import { AsyncLocalStorage } from 'node:async_hooks';
import { Refusal } from '../errors.js';
import { nobody, type Party } from './party.js';

/** The request or the job that the running code is part of. */
export interface Requester {
  party: Party;
  /** Aborted, with `TurnedAway`, when the client of a request has gone. */
  signal?: AbortSignal;
  /** It changes nothing, so it can be dropped between any two statements. */
  onlyReads?: boolean;
}

const storage = new AsyncLocalStorage<Requester | undefined>();

/** Carries the requester to every line that its work waits in, so that no feature has to pass it on, or can forget to. */
export const requester = {
  current: (): Requester | undefined => storage.getStore(),

  party: (): Party => storage.getStore()?.party ?? nobody,

  run: <Result>(who: Requester, work: () => Result): Result => storage.run(who, work),

  /** For work that takes the party's turns, and must be done even if the client goes. */
  regardless<Result>(work: () => Result): Result {
    const party = storage.getStore()?.party;
    return storage.run(party && { party }, work);
  },

  /** For work that one request happens to start, and that is done for many. */
  detached: <Result>(work: () => Result): Result => storage.run(undefined, work),
};

/** A request was not served for a reason of its own: its party is past a bound, its turn did not come in time, or its client has gone. */
export class TurnedAway extends Refusal {
  constructor(
    message: string,
    readonly status: 429 | 499 | 503,
    readonly retryAfterSeconds = 1,
    readonly who = requester.current(),
  ) {
    super(message);
  }
}

/** For work that requests share. When the one that began it is turned away, another begins it again. */
export async function shareWork<Result>(joinOrBegin: () => Promise<Result>): Promise<Result> {
  const who = requester.current();
  for (;;) {
    try {
      return await joinOrBegin();
    } catch (error) {
      if (!(error instanceof TurnedAway) || error.who === who) throw error;
      who?.signal?.throwIfAborted();
    }
  }
}
