import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { sql } from '#platform';
import { quick, type Client } from '../../support/client.js';
import { eventually } from '../../support/eventually.js';
import { localServer } from '../../support/local-server.js';
import { unique } from '../../support/pictures.js';
import { sample } from '../../support/samples.js';
import type { Stack } from '../../support/stack.js';
import { phrase, photo, prose, snapshot, video } from './inputs.js';
import type { Neighbour } from './probes.js';
import type { Traffic } from './traffic.js';

export interface Flood {
  /** What the neighbours wait for meanwhile. */
  probe: Exclude<keyof Neighbour, 'moveIn'>;
  /** Stores what the flood needs, before the quiet time is taken. */
  prepare?: (token: Client) => Promise<string[]>;
  start: (traffic: Traffic, ids: string[], stack: Stack) => unknown;
}

const once = <Result>(make: (token: Client) => Promise<Result>) => {
  let made: Promise<Result>;
  return (token: Client) => (made ??= make(token));
};
const stored = (name: string, bytes: () => Buffer | Promise<Buffer>) => async (token: Client) => [
  (await token.store(unique(await bytes()), { name })).id,
];
const longTexts = once((token) =>
  pLimit(3).map(Array(200), async () => (await token.store(Buffer.from(prose(1e6)), { name: 'long.txt' })).id),
);
const small = await snapshot();

const searches = (connections: number): Flood => ({
  probe: 'search',
  start: (traffic) =>
    traffic.loop(connections, () => traffic.json('POST', '/v1/search', { query: phrase(5), mode: 'ai' })),
});

async function trickleAfterTwoDeaths({ token }: Traffic, _: string[], stack: Stack) {
  let requests = 0;
  const origin = await localServer((_request, response) => {
    requests++;
    const drip = setInterval(() => response.write('x'), 500);
    response.writeHead(200, { 'content-type': 'text/plain' }).on('close', () => clearInterval(drip));
  });
  assert.equal((await token.post('/v1/assets', { url: `${origin.url}/slow.txt` })).status, 201);
  for (let deaths = 0; ; deaths++) {
    await eventually(async () => assert.ok(requests > deaths), 120);
    if (deaths === 2) break;
    process.kill(stack.pidOf('core'), 'SIGKILL');
  }
  assert.deepEqual(await stack.query(sql`SELECT tries FROM job WHERE queue = 'fetch'`), [{ tries: 3 }]);
  await sleep(3000);
}

export const floods: Record<string, Flood> = {
  stalledUploads: {
    probe: 'upload',
    start(traffic) {
      const headers = ['Content-Type: multipart/form-data; boundary=b', 'Content-Length: 100000000'];
      const start = '--b\r\nContent-Disposition: form-data; name="file"; filename="large.bin"\r\n\r\n';
      const bytes = randomBytes(7e6);
      for (let index = 0; index < 150; index++) traffic.stall('POST /v1/assets', headers, start, bytes);
    },
  },
  searches20: searches(20),
  searches200: searches(200),
  pictureSearches: {
    probe: 'search',
    start(traffic) {
      const picture = sample('photos/dog-beagle.jpg');
      traffic.loop(60, () => traffic.form('/v1/search/image', picture, 'query.jpg'));
    },
  },
  blurs: {
    probe: 'render',
    prepare: stored('photo.jpg', photo),
    start: (traffic, [id]) => traffic.loop(60, (index) => traffic.render(id, `w=${1200 + index}&blur=40`)),
  },
  pages: {
    probe: 'frame',
    prepare: stored('paper.pdf', () => sample('documents/text-4-pages.pdf')),
    start: (traffic, [id]) =>
      traffic.loop(100, (index) => traffic.render(id, `page=${2 + (index % 3)}&w=${100 + index}`)),
  },
  videoSizes: {
    probe: 'clip',
    prepare: stored('long.mp4', () => video(600)),
    start: (traffic, [id]) => traffic.loop(32, (index) => traffic.render(id, `fmt=mp4&w=${1200 - 2 * (index % 32)}`)),
  },
  books: {
    probe: 'note',
    start: (traffic) => traffic.loop(6, () => traffic.form('/v1/assets', prose(1e6), 'book.txt', quick), 6),
  },
  trickle: { probe: 'deliverable', start: trickleAfterTwoDeaths },
  markup: {
    probe: 'deliverable',
    start: (traffic) =>
      traffic.loop(2, (index) =>
        traffic.form('/v1/assets', `${'<?'.repeat(64_000)}${index}`, 'page.txt', { ...quick, vectorize: false }),
      ),
  },
  import: {
    probe: 'search',
    start: (traffic) => traffic.loop(4, () => traffic.form('/v1/assets', unique(small), 'small.jpg', quick), 5000),
  },
  longText: {
    probe: 'list',
    prepare: longTexts,
    start: (traffic, [id]) => traffic.loop(6, () => traffic.json('GET', `/v1/assets/${id}`)),
  },
  analyses: {
    probe: 'list',
    prepare: longTexts,
    start: (traffic, ids) => traffic.loop(6, () => traffic.json('POST', '/v1/assets/analysis', { ids })),
  },
  keywords: {
    probe: 'search',
    prepare: longTexts,
    start: (traffic) => traffic.loop(30, () => traffic.json('POST', '/v1/search', { query: phrase(6) })),
  },
  unreadLists: {
    probe: 'list',
    prepare: longTexts,
    start(traffic) {
      for (let index = 0; index < 900; index++) traffic.stall('GET /v1/assets?limit=100', []);
    },
  },
  largeJson: {
    probe: 'list',
    start(traffic) {
      const body = JSON.stringify({ query: 'x', filters: { tags: Array(330_000).fill({ a: 1 }) } }).slice(0, 2e6);
      traffic.loop(20, () => traffic.json('POST', '/v1/search', `${body.replace(/,[^,]*$/, '')}]}}`));
    },
  },
  crowd: { probe: 'list', start: (traffic) => traffic.loop(900, () => traffic.json('GET', '/v1/assets?limit=1')) },
};
