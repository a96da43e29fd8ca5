import { messageOf, Unavailable } from '../errors.js';
import { fetchService } from './service-fetch.js';

/** Posts to an address of the deployment's own, which needs no check. A job waits for as long as it fails. */
export async function callHook(
  name: string,
  url: string,
  body: object,
  more: Record<string, string> = {},
): Promise<void> {
  const headers = { 'content-type': 'application/json', ...more };
  try {
    const signal = AbortSignal.timeout(10_000);
    const response = await fetchService(url, { method: 'POST', headers, body: JSON.stringify(body), signal });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`it answered ${response.status}`);
  } catch (error) {
    throw new Unavailable(`${name} failed: ${messageOf(error)}`, { retryAfterSeconds: 15 });
  }
}
