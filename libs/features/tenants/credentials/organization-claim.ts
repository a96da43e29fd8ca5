import type { JWTPayload } from 'jose';
import { Unauthorized } from '#platform';

const defaultOrgClaim = 'org_id';

/** Where Clerk and Keycloak put the organization. */
const otherOrgClaims = ['o', 'organization'];

export interface ClaimedOrganizations {
  /** None if the token is its user's own. */
  names: string[];
  /** They were picked out of an object, so they may not be what the operator calls the organizations. */
  areInferred: boolean;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The claim of that name, or else the one at that path, such as `o.id`. A name may itself hold dots, as Auth0's do. */
const claimAt = (payload: JWTPayload, name: string): unknown =>
  Object.hasOwn(payload, name)
    ? payload[name]
    : name.split('.').reduce<unknown>((holder, key) => (isObject(holder) ? holder[key] : holder), payload);

function namesIn(item: unknown): string[] {
  if (typeof item === 'string' || Number.isSafeInteger(item)) return [String(item)];
  if (!isObject(item)) return [];
  if (typeof item.id === 'string') return [item.id];
  return Object.values(item).every(isObject) ? Object.keys(item) : [];
}

const itemsOf = (claim: unknown): unknown[] => [claim].flat().filter((item) => (item ?? '') !== '');

/** The organizations that a token names. One that seems to name some, in a way that cannot be read, is refused. */
export function organizationsIn(payload: JWTPayload, claimName: string): ClaimedOrganizations {
  const items = itemsOf(claimAt(payload, claimName));
  const names = items.map(namesIn);
  if (names.some(({ length }) => length === 0))
    throw new Unauthorized(
      `Invalid credential: its claim ${claimName} names no organization. Set SAFELIGHT_JWT_ORG_CLAIM to the path of one, such as o.id`,
    );
  const other = otherOrgClaims.find((name) => itemsOf(payload[name]).length > 0);
  if (items.length === 0 && claimName === defaultOrgClaim && other)
    throw new Unauthorized(
      `Invalid credential: it has no claim ${claimName}, and its organization is in ${other}. Set SAFELIGHT_JWT_ORG_CLAIM to that`,
    );
  return { names: names.flat(), areInferred: items.some(isObject) };
}
