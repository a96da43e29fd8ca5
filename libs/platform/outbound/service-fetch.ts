import { unescape } from 'node:querystring';

/** An address as it may be shown: with no user, password or query. */
export function displayUrl(address: string | URL): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname;
}

/**
 * `fetch`, for an address of the deployment's own. A user and password in it are sent as Basic authentication, unless
 * there is another credential. `fetch` itself refuses them, with an error that quotes them.
 */
export function fetchService(
  address: string | URL,
  init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
): Promise<Response> {
  const url = new URL(address);
  const credential = `${unescape(url.username)}:${unescape(url.password)}`;
  const basic = credential !== ':' && { authorization: `Basic ${Buffer.from(credential).toString('base64')}` };
  url.username = '';
  url.password = '';
  return fetch(url, { ...init, headers: { ...basic, ...init.headers } });
}
