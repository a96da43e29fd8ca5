import { turnedAway } from './fair-queue.js';
import { keyOf, type Party } from './party.js';
import { TurnedAway } from './requester.js';

/** Bounds what one token or visitor has of something that cannot wait in a line, because it exists already. */
export class PartyQuota {
  private readonly held = new Map<string, number>();

  constructor(
    private readonly resource: string,
    private readonly limit: number,
    private readonly refusal: string,
  ) {}

  /** Throws a 429 if the party is at its limit. */
  take(party: Party, amount = 1): Disposable | undefined {
    if (!party.isBounded) return undefined;
    const key = keyOf(party);
    if ((this.held.get(key) ?? 0) >= this.limit) {
      turnedAway.inc({ resource: this.resource, reason: 'bound' });
      throw new TurnedAway(this.refusal, 429);
    }
    this.add(key, amount);
    return { [Symbol.dispose]: () => this.add(key, -amount) };
  }

  private add(key: string, amount: number): void {
    const total = (this.held.get(key) ?? 0) + amount;
    if (total === 0) this.held.delete(key);
    else this.held.set(key, total);
  }
}
