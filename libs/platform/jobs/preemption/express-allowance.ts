import { LRUCache } from 'lru-cache';

/** Enough for the jobs of a few photos at once. A party earns one more each second. */
const maxJobs = 12;

/** Each upload of an import is its sender's latest for a moment. Only so many of a party's jobs pause everyone else's. */
export class ExpressAllowance {
  private readonly parties = new LRUCache<string, { left: number; at: number }>({ max: 1000 });

  take(party: string, now: number): boolean {
    const { left = maxJobs, at = now } = this.parties.get(party) ?? {};
    const earned = Math.min(maxJobs, left + (now - at) / 1000);
    // A job that is refused counts too, so that an import earns nothing until it has ended.
    this.parties.set(party, { left: Math.max(0, earned - 1), at: now });
    return earned >= 1;
  }
}
