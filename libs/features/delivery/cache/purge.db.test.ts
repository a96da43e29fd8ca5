import { json } from 'node:stream/consumers';
import { JobRegistry, Outbox } from '#jobs';
import { Unavailable } from '#platform';
import { openDatabase } from '../../../../test/support/database.js';
import { localServer } from '../../../../test/support/local-server.js';
import { CdnPurger } from './purge.js';

const { settings, database, service, newCaller, jobsOf } = await openDatabase();
const calls = [];
let isDown = false;
const cdn = await localServer(async (call, response) => {
  const { tags } = await json(call);
  if (!isDown && tags.length <= 100) calls.push({ ...call.headers, tags });
  else response.statusCode = 400;
  response.end();
});
afterAll(cdn.close);
const handlers = new JobRegistry();
new CdnPurger({ ...settings, purgeUrl: cdn.url, purgeToken: 'secret' }, service(Outbox), handlers);
const purge = ({ tenant }, payload) =>
  handlers.jobs.get('cdn.purge').run({ tenant, payload, commit: (save) => database.transaction(save) });

it('purges any number of tags, in calls that Cloudflare and Fastly both take', async () => {
  const [caller, tags] = [await newCaller(), Array.from({ length: 250 }, (_, at) => `asset-${at}`)];
  await purge(caller, { tags });
  for (const { payload } of await jobsOf(caller)) await purge(caller, payload);
  expect(calls.flatMap((call) => call.tags)).toEqual(tags);
  expect(calls[2]).toMatchObject({
    authorization: 'Bearer secret',
    'fastly-key': 'secret',
    'surrogate-key': tags.slice(200).join(' '),
  });
});

it('waits for a hook that fails', async () => {
  isDown = true;
  await expect(purge(await newCaller(), { tags: ['asset-1'] })).rejects.toThrow(Unavailable);
});
