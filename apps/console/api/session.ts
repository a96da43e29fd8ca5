import { tell } from '../state/notices.js';
import { Store } from '../state/store.js';

const keyName = 'safelight.key';
const roleName = 'safelight.admin';
const reasonName = 'safelight.reason';

export const apiKey = new Store(localStorage.getItem(keyName));

/** The installation's own key, which manages organizations and has no files. */
export const isAdmin = (): boolean => localStorage.getItem(roleName) === 'true';

export function keepKey(key: string, asAdmin: boolean): void {
  localStorage.setItem(roleName, String(asAdmin));
  localStorage.setItem(keyName, key);
  // Nothing that was loaded with one key may show under another.
  if (apiKey.value && apiKey.value !== key) location.reload();
  else apiKey.set(key);
}

export function signOut(reason = ''): void {
  localStorage.removeItem(keyName);
  sessionStorage.setItem(reasonName, reason);
  location.reload();
}

/** All tabs share one key. */
export function followSession(): void {
  addEventListener('storage', () => localStorage.getItem(keyName) !== apiKey.value && location.reload());
  const reason = sessionStorage.getItem(reasonName);
  sessionStorage.removeItem(reasonName);
  if (reason) tell({ text: reason, isError: true });
}
