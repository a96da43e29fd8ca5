import createClient from 'openapi-fetch';
import type { components, paths } from '../../client/schema.js';
import { apiKey, isAdmin, signOut } from './session.js';

export type Asset = components['schemas']['Asset'];
export type Hit = components['schemas']['Hit'];
export type Source = components['schemas']['Source'];
export type Webhook = components['schemas']['Webhook'];

/** Wherever the console was loaded from, so that it works through a port-forward too. */
export const apiUrl = new URL('..', location.href).href.replace(/\/$/, '');
export const authorization = (): string => `Bearer ${apiKey.value ?? ''}`;

export const api = createClient<paths>({ baseUrl: apiUrl });
api.use({
  onRequest({ request }) {
    if (!request.headers.has('authorization')) request.headers.set('authorization', authorization());
  },
  onResponse({ request, response, schemaPath }) {
    // Signing in tries a key on the admin's routes first.
    const isOurs =
      request.headers.get('authorization') === authorization() && schemaPath.startsWith('/v1/admin') === isAdmin();
    if (response.status === 401 && apiKey.value && isOurs)
      signOut('Your key is no longer accepted. It may have been revoked, or have expired.');
  },
  onError: () => new Error('Safelight cannot be reached. Is it running?'),
});

/** The body of an answer. A refusal throws, with the service's own words. */
export async function call<Data>(
  request: Promise<{ data?: Data; error?: { message: string }; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await request;
  if (data === undefined) throw new Error(error?.message ?? `The service answered ${response.status}`);
  return data;
}

export const byId = <Id>(id: Id): { params: { path: { id: Id } } } => ({ params: { path: { id } } });
export const getAsset = (id: string): Promise<Asset> => call(api.GET('/v1/assets/{id}', byId(id)));

/** What sends a file as a form. The generated types call a file a string. */
export function asForm(file: File, more: Record<string, string> = {}): { body: never; bodySerializer: () => FormData } {
  const form = new FormData();
  for (const [name, value] of Object.entries(more)) form.set(name, value);
  form.set('file', file);
  return { body: {} as never, bodySerializer: () => form };
}

/** Makes one call for each thousand ids, which is as many as every route takes, and adds up what they give. */
export async function inBatches(ids: string[], work: (ids: string[]) => Promise<number>): Promise<number> {
  let total = 0;
  for (let start = 0; start < ids.length; start += 1000) total += await work(ids.slice(start, start + 1000));
  return total;
}
