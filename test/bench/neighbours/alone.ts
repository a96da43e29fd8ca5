import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import pLimit from 'p-limit';
import type { Client } from '../../support/client.js';
import { unique } from '../../support/pictures.js';
import type { Stack } from '../../support/stack.js';
import { seconds, sum, withBaseline, withStack } from '../measure.js';
import { phrase, photo, snapshot } from './inputs.js';

const rounds = 8;
const small = await snapshot();
const large = randomBytes(40e6);

interface Site {
  stack: Stack;
  tenant: Client;
  token: Client;
  picture: { id: string };
  width: number;
}

/** How many clients there are, how many calls they make in a round, and the call. */
const loads: Record<string, [number, number, (site: Site) => ReturnType<Client['get']>]> = {
  lists: [16, 1000, ({ tenant }) => tenant.get('/v1/assets?limit=10')],
  renders: [
    16,
    250,
    (site) => site.tenant.render(site.picture, { w: 300 + (site.width++ % 500), q: 50 + (site.width % 7) }),
  ],
  searches: [16, 32, ({ tenant }) => tenant.post('/v1/search', { query: phrase(5), mode: 'ai' })],
  tokenSearches: [16, 32, ({ token }) => token.post('/v1/search', { query: phrase(5), mode: 'ai' })],
  largeUploads: [4, 12, ({ tenant }) => tenant.send(unique(large), { config: { vectorize: false } })],
  imports: [4, 100, ({ tenant }) => tenant.send(unique(small), { config: { vectorize: false } })],
};

async function open(stack: Stack): Promise<Site> {
  const tenant = await stack.tenant();
  for (let index = 0; index < 10; index++) await tenant.upload(unique(small));
  const token = await tenant.user('ann', { expiresIn: 7200 });
  for (let index = 0; index < 10; index++) await token.upload(unique(small));
  return { stack, tenant, token, picture: await tenant.upload(unique(photo())), width: 0 };
}

/** Calls a second of a tenant that has everything to itself, here and in the latest release. The two take turns. */
export function measureAlone(env: object) {
  const limits = { ...env, SAFELIGHT_UNSIGNED_RENDERS_PER_MINUTE: '1000000' };
  const compare = async (sites: Site[]) => {
    const rates: Record<string, number[]> = {};
    for (const [name, [clients, calls, call]] of Object.entries(loads)) {
      const times = sites.map(() => []);
      for (let round = 0; round <= rounds; round++) {
        for (const site of round % 2 ? sites : sites.toReversed()) {
          const time = await seconds(async () => {
            await pLimit(clients).map(Array(calls), async () => assert.ok((await call(site)).status < 300));
            await site.stack.idle(site.tenant);
          });
          if (round > 0) times[sites.indexOf(site)].push(time);
        }
      }
      rates[name] = times.map((own) => (rounds * calls) / sum(own));
    }
    return rates;
  };
  return withStack(
    (main) => withBaseline(async (base) => compare([await open(main), await open(base)]), limits),
    limits,
  );
}
