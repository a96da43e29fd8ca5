import type { WebhookEvent } from './types.js';

/**
 * Gives the event of a webhook's request, or throws if the request is not from Safelight. `body` must be exactly as it
 * arrived, and `signature` is the header `X-Service-Signature`.
 */
export async function verifyWebhook(
  body: string | Uint8Array,
  signature: string | null | undefined,
  secret: string,
): Promise<WebhookEvent> {
  const encoder = new TextEncoder();
  const bytes = typeof body === 'string' ? encoder.encode(body) : new Uint8Array(body);
  const key = await crypto.subtle.importKey('raw', encoder.encode(secret), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'verify',
  ]);
  const digits = /^[0-9a-f]{64}$/i.exec(signature ?? '')?.[0].match(/../g) ?? [];
  if (
    !(await crypto.subtle.verify(
      'HMAC',
      key,
      Uint8Array.from(digits, (pair) => parseInt(pair, 16)),
      bytes,
    ))
  )
    throw new Error('The signature of this webhook is missing or wrong');
  return JSON.parse(new TextDecoder().decode(bytes)) as WebhookEvent;
}
