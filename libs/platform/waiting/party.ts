import { hash } from 'node:crypto';
import ipaddr from 'ipaddr.js';

/** Whom work is done for. Tenants take turns, and within a tenant so do its members. */
export interface Party {
  /** Empty until a visitor's request has shown whose it is. */
  tenant: string;
  /** An end user or a visitor, as a hash, so that it can be stored with a job. Empty for the tenant's own upkeep. */
  member: string;
  /** A token or a visitor is refused past its bounds. An API key has none, and only waits. */
  isBounded?: boolean;
  isVisitor?: boolean;
}

export const nobody: Party = { tenant: '', member: '' };

const digestOf = (...parts: string[]): string => hash('sha256', JSON.stringify(parts)).slice(0, 16);

export function endUserParty(tenant: string, userId: string, isBounded: boolean): Party {
  return { tenant, member: digestOf('user', tenant, userId), isBounded };
}

/** One subscriber has a whole /64 of IPv6 addresses. */
export function visitorParty(address: string): Party {
  const parsed = ipaddr.isValid(address) ? ipaddr.process(address) : undefined;
  const network = parsed?.toByteArray().slice(0, 8).join('.') ?? '';
  return { tenant: '', member: digestOf('visitor', network), isBounded: true, isVisitor: true };
}

/** A visitor, once it is known whose files it asks for. Those behind one address are told apart by `link`, where there is one. */
export function visitorOf(tenant: string, visitor: Party, link?: string): Party {
  return { ...visitor, tenant, member: link === undefined ? visitor.member : digestOf(visitor.member, link) };
}

export const keyOf = ({ tenant, member }: Party): string => `${tenant}/${member}`;
