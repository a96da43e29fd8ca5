import { Forbidden } from '#platform';

export const allScopes = ['read', 'upload', 'write', 'manage'] as const;
export type Scope = (typeof allScopes)[number];

/** Of a key that was made with none, and of an identity provider's token. */
export const defaultScopes: Scope[] = ['read', 'upload', 'write'];

export function assertScopes({ scopes }: { scopes: readonly Scope[] }, needed: readonly Scope[]): void {
  const missing = needed.find((scope) => !scopes.includes(scope));
  if (missing) throw new Forbidden(`This credential lacks the scope "${missing}"`);
}
