import { Unavailable } from '../errors.js';
import { counter, histogram } from '../metrics/metrics.js';
import { busyAt, Lanes, restMs, type Lane } from './lanes.js';
import type { Party } from './party.js';
import { requester, TurnedAway } from './requester.js';
import { spareFor } from './turn-order.js';

const waitSeconds = histogram('wait_seconds', 'Time in line, of the work that had to wait for its turn.', ['resource']);
export const turnedAway = counter('turned_away_total', 'Work refused at a bound, or dropped as its client had gone.', [
  'resource',
  'reason',
]);

export interface FairQueueOptions {
  /** What is waited for, as the metrics and the messages name it. */
  resource: string;
  /** In slots, or in whatever a turn's `cost` counts. A party that is alone may have all of it. */
  capacity: number;
  /** More, so that a party that holds nothing need not wait for a turn to end. */
  spare?: number;
  /** The most that one party may ever hold, where a client can make a turn last. */
  maxHeld?: (party: Party) => number;
  /**
   * What a busy party may hold while others are being served too, and for what part of the time. A turn cannot be
   * interrupted, and takes from the cores that the others' turns need. With `evenAlone`, a token or a visitor is
   * always held to it.
   */
  share?: { held: number; time?: number; evenAlone?: boolean };
  /** The most turns that a token or a visitor may be waiting for. */
  maxWaiting?: number;
  maxWaitSeconds?: number;
  /** A request that writes is served even once its client has gone, as it may have something to finish or to undo. */
  finishesWrites?: boolean;
}

interface Turn extends Disposable {
  /** Its party held nothing else when it began. */
  isFirst: boolean;
}

/** A user's token and a key that acts for that user share a lane, so each claim has its own party. */
interface Claim {
  party: Party;
  cost: number;
}

interface Waiter extends Claim {
  begin: (turn: Turn) => void;
}

type Pool = 'capacity' | 'spare';

/** A party counts as being served for this long after it came with nothing under way. */
const presenceMs = 2000;
/** A party that has held something for less of the time than this is never held to its share. */
const leastBusy = 0.2;

/** A visitor has no tenant at first, and is still the same party. */
const isSame = (a: Party, b: Party): boolean => a.member === b.member && (a.tenant === b.tenant || !a.tenant);

/** Shares out one scarce thing of a process among the parties that want it. */
export class FairQueue {
  private readonly lanes = new Lanes<Waiter>();
  private readonly used = { capacity: 0, spare: 0 };
  /** The last two parties that came with nothing under way, the latest first. */
  private arrivals: { party: Party; at: number }[] = [];
  private timer?: NodeJS.Timeout;

  constructor(private readonly options: FairQueueOptions) {}

  resize(capacity: number): void {
    this.options.capacity = capacity;
    this.admit();
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    using _turn = await this.take();
    return await work();
  }

  /** Waits for the current requester's turn, which lasts until it is disposed of. A cost past the capacity takes it all. */
  take(wanted = 1, party = requester.party()): Promise<Turn> {
    const { capacity, maxWaiting = Infinity, resource, finishesWrites } = this.options;
    const who = requester.current();
    const signal = finishesWrites && !who?.onlyReads ? undefined : who?.signal;
    if (signal?.aborted) return Promise.reject(signal.reason as Error);
    const now = performance.now();
    const cost = Math.max(1, Math.ceil(Math.min(wanted, capacity)));
    const lane = this.lanes.laneOf(party, now);
    if (lane.member.held === 0 && lane.waiting.size === 0) this.noteArrival(party, now);

    const isFree =
      this.lanes.isEmpty && this.used.capacity + cost <= capacity && this.mayTake(lane, { party, cost }, now);
    if (isFree) return Promise.resolve(this.begin(lane, cost, 'capacity', now));
    if (!party.isBounded || lane.waiting.size < maxWaiting) return this.wait(lane, { party, cost }, signal);
    turnedAway.inc({ resource, reason: 'bound' });
    const message = `You have ${maxWaiting} requests waiting for ${resource} already. Send fewer at once`;
    return Promise.reject(new TurnedAway(message, 503));
  }

  /** Counts a party as being served. Call it for one that needs no turn here, and is slowed by the turns of others. */
  noteArrival(party: Party, at = performance.now()): void {
    if (!party.tenant || !party.member) return;
    const other = this.arrivals.find((arrival) => !isSame(party, arrival.party));
    this.arrivals = other ? [{ party, at }, other] : [{ party, at }];
  }

  private wait(lane: Lane<Waiter>, claim: Claim, signal?: AbortSignal): Promise<Turn> {
    const { resource, maxWaitSeconds } = this.options;
    const { promise, resolve, reject } = Promise.withResolvers<Turn>();
    const stopTimer = waitSeconds.startTimer({ resource });
    const stopWatching = (): void => {
      clearTimeout(deadline);
      signal?.removeEventListener('abort', depart);
    };
    const leave = (reason: string, error: unknown): void => {
      stopWatching();
      turnedAway.inc({ resource, reason });
      this.lanes.remove(lane, waiter);
      reject(error);
      this.admit();
    };
    const depart = (): void => leave('departed', signal?.reason);
    const shortage = `The server is short of ${resource}`;
    // A job waits and tries again, and those who share a request's work ask in their own turn.
    const expire = (): void =>
      leave('late', requester.current()?.signal ? new TurnedAway(shortage, 503, 5) : new Unavailable(shortage));
    const deadline = maxWaitSeconds === undefined ? undefined : setTimeout(expire, maxWaitSeconds * 1000);
    signal?.addEventListener('abort', depart);
    const waiter = {
      ...claim,
      begin: (turn: Turn): void => {
        stopWatching();
        stopTimer();
        resolve(turn);
      },
    };
    this.lanes.add(lane, waiter);
    this.admit();
    return promise;
  }

  private admit(): void {
    while (this.admitOne(performance.now())) continue;
  }

  private admitOne(now: number): boolean {
    const { capacity, spare = 0 } = this.options;
    // Nobody passes one that does not fit, or a costly turn would never come.
    let isBlocked = false;
    for (const [lane, waiter] of this.lanes.inTurn()) {
      const { cost } = waiter;
      if (!this.mayTake(lane, waiter, now)) continue;
      isBlocked ||= this.used.capacity > 0 && this.used.capacity + cost > capacity;
      if (isBlocked && this.used.spare + cost > spareFor(lane, spare)) continue;
      this.lanes.remove(lane, waiter);
      waiter.begin(this.begin(lane, cost, isBlocked ? 'spare' : 'capacity', now));
      return true;
    }
    return false;
  }

  /** Whether the party's own limits allow it another turn. */
  private mayTake(lane: Lane<Waiter>, { party, cost }: Claim, now: number): boolean {
    const { maxHeld, share } = this.options;
    const { held } = lane.member;
    if (held > 0 && maxHeld && held + cost > maxHeld(party)) return false;
    if (!share || busyAt(lane, now) < leastBusy) return true;
    if (!(share.evenAlone && party.isBounded) && !this.hasCompany(party, now)) return true;
    if (held > 0) return held + cost <= share.held;
    const rest = restMs(lane, share.time ?? 1, now);
    if (rest > 0) this.admitAfter(rest);
    return rest <= 0;
  }

  private begin(lane: Lane<Waiter>, cost: number, pool: Pool, now: number): Turn {
    const isFirst = lane.member.held === 0;
    this.used[pool] += cost;
    this.lanes.hold(lane, cost, now);
    let hasEnded = false;
    const end = (): void => {
      if (hasEnded) return;
      hasEnded = true;
      this.used[pool] -= cost;
      this.lanes.hold(lane, -cost, performance.now());
      this.admit();
    };
    return { isFirst, [Symbol.dispose]: end };
  }

  private hasCompany(party: Party, now: number): boolean {
    return this.arrivals.some((arrival) => now - arrival.at < presenceMs && !isSame(party, arrival.party));
  }

  private admitAfter(ms: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.admit();
    }, Math.ceil(ms));
  }
}
