import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { Unavailable, withFolder } from '#platform';
import { localServer } from '../../../../test/support/local-server.js';
import { fetchModel } from './model-files.js';

const mirror = await localServer(({ url, headers }, response) => {
  const status =
    headers.authorization === `Basic ${btoa('me:s3cret@')}` ? Number(/status-(\d+)/.exec(url)?.[1] ?? 200) : 401;
  response.writeHead(status, { 'content-length': 7 }).end('weights');
});
const endpoint = process.env.HF_ENDPOINT;
beforeEach(() => (process.env.HF_ENDPOINT = mirror.url.replace('://', '://me:s3cret%40@')));
afterAll(() => {
  process.env.HF_ENDPOINT = endpoint ?? '';
  mirror.close();
});

const fetched = (name, bytes?) =>
  withFolder(async (cache) =>
    readFileSync(
      join(await fetchModel({ name, revision: 'main', files: [{ name: 'file', bytes }] }, { cache }), 'file'),
      'utf8',
    ),
  );

it("signs in to a mirror with the password in the mirror's address", async () =>
  expect(await fetched('a/model')).toBe('weights'));

it.each([[7], [undefined]])(
  'keeps that password out of the reason for a failure, for a file of %s bytes',
  async (bytes) => {
    const told = inspect(await fetched('a/status-404', bytes).catch((error) => error));
    expect([told.includes('answered 404'), told.includes('s3cret')]).toEqual([true, false]);
  },
);

it('keeps it out of the complaint about an address that is malformed', async () => {
  process.env.HF_ENDPOINT = 'https://me:s3cret#@';
  const told = inspect(await fetched('a/model').catch((error) => error));
  expect([told.includes('HF_ENDPOINT must be'), told.includes('s3cret')]).toEqual([true, false]);
});

it('waits for a hub that limits requests', async () =>
  expect((await fetched('a/status-429', 7).catch((error) => error)).cause).toBeInstanceOf(Unavailable));
