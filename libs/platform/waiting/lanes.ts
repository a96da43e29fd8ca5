import { keyOf, type Party } from './party.js';
import { byTurn, hold, type Contender, type Standing } from './turn-order.js';

/** One party's part of a line. */
export interface Lane<Item> extends Contender {
  party: Party;
  /** In the order of arrival. */
  waiting: Set<Item>;
  /** The part of the last second or so in which it held something, as of `member.servedAt`. */
  busy: number;
}

const busyMs = 1000;
const forgetMs = 5000;
/** One that joins goes before those just served, and not before those who have waited longer than this. */
const headStartMs = 1000;

export function busyAt({ member, busy }: Lane<unknown>, now: number): number {
  const kept = Math.exp(-(now - member.servedAt) / busyMs);
  return busy * kept + (member.held > 0 ? 1 - kept : 0);
}

/** How long a lane that holds nothing must rest until it has been busy for no more than that part of the time. */
export const restMs = (lane: Lane<unknown>, part: number, now: number): number =>
  busyMs * Math.log(busyAt(lane, now) / part);

/** What waits for a scarce thing in this process, in a lane for each party. */
export class Lanes<Item> {
  private readonly lanes = new Map<string, Lane<Item>>();
  private readonly tenants = new Map<string, Standing>();
  private readonly occupied = new Set<Lane<Item>>();
  private sweptAt = 0;

  get isEmpty(): boolean {
    return this.occupied.size === 0;
  }

  laneOf(party: Party, now: number): Lane<Item> {
    const known = this.lanes.get(keyOf(party));
    if (known) return known;
    this.forgetIdle(now);
    const newcomer = (): Standing => ({ held: 0, servedAt: now - headStartMs });
    const tenant = this.tenants.get(party.tenant) ?? newcomer();
    const lane = { party, tenant, member: newcomer(), waiting: new Set<Item>(), busy: 0 };
    this.tenants.set(party.tenant, tenant);
    this.lanes.set(keyOf(party), lane);
    return lane;
  }

  add(lane: Lane<Item>, item: Item): void {
    lane.waiting.add(item);
    this.occupied.add(lane);
  }

  remove(lane: Lane<Item>, item: Item): void {
    lane.waiting.delete(item);
    if (lane.waiting.size === 0) this.occupied.delete(lane);
  }

  /** Each lane's first item, with the lane whose turn it is first. */
  *inTurn(): Generator<[Lane<Item>, Item]> {
    for (const lane of [...this.occupied].sort(byTurn)) {
      const [first] = lane.waiting;
      yield [lane, first as Item];
    }
  }

  /** Removes up to `count` items, for a line whose items hold nothing once they have left it. */
  takeInTurn(count: number): Item[] {
    const taken: Item[] = [];
    while (taken.length < count) {
      const [next] = this.inTurn();
      if (!next) break;
      const [lane, item] = next;
      this.remove(lane, item);
      this.hold(lane, 0, performance.now());
      taken.push(item);
    }
    return taken;
  }

  hold(lane: Lane<Item>, amount: number, now: number): void {
    lane.busy = busyAt(lane, now);
    hold(lane, amount, now);
  }

  private forgetIdle(now: number): void {
    if (now - this.sweptAt < forgetMs) return;
    this.sweptAt = now;
    this.tenants.clear();
    for (const [key, { party, tenant, member, waiting }] of this.lanes) {
      if (member.held === 0 && waiting.size === 0 && now - member.servedAt > forgetMs) this.lanes.delete(key);
      else this.tenants.set(party.tenant, tenant);
    }
  }
}
