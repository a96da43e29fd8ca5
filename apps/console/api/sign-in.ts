import { tell } from '../state/notices.js';
import { api, call } from './client.js';
import { keepKey } from './session.js';

/** A key that is refused throws, and leaves the present one signed in. */
export async function signIn(key: string): Promise<void> {
  const headers = { authorization: `Bearer ${key}` };
  const { response } = await api.GET('/v1/admin/orgs', { headers, params: { query: { limit: 1 } } });
  if (!response.ok) await call(api.GET('/v1/assets', { headers, params: { query: { limit: 1, fields: 'id' } } }));
  keepKey(key, response.ok);
}

/** A sign-in link has the key in its fragment, which reaches no server and no log. */
export async function takeKeyFromLink(): Promise<void> {
  const key = /^#key=(.*)$/.exec(location.hash)?.[1];
  if (key === undefined) return;
  history.replaceState(null, '', '#/library');
  await signIn(key).catch((error: unknown) =>
    tell({ text: `That sign-in link did not work: ${(error as Error).message}`, isError: true }),
  );
}
