/** How much a tenant or a member has of a scarce thing now, and when it was last served. */
export interface Standing {
  held: number;
  servedAt: number;
}

/** The members of one tenant share one `tenant` object. */
export interface Contender {
  tenant: Standing;
  member: Standing;
}

const byStanding = (a: Standing, b: Standing): number => a.held - b.held || a.servedAt - b.servedAt;

/** The one order of every line: the tenant that holds least, or was served longest ago, and then its member that does. */
export const byTurn = (a: Contender, b: Contender): number =>
  byStanding(a.tenant, b.tenant) || byStanding(a.member, b.member);

/**
 * How much of the spare capacity may be in use once this contender has taken some. It is only for those who hold
 * nothing, and half of it is kept for tenants that hold nothing.
 */
export function spareFor({ tenant, member }: Contender, spare: number): number {
  if (member.held > 0) return 0;
  return tenant.held > 0 ? spare / 2 : spare;
}

/** Records that a contender has taken that much, or with a negative amount, has given it back. */
export function hold({ tenant, member }: Contender, amount: number, now: number): void {
  for (const standing of [tenant, member]) {
    standing.held += amount;
    standing.servedAt = now;
  }
}
