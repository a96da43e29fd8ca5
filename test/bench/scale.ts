import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { sortNames } from '#assets';
import { sql } from '#platform';
import type { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { sample } from '../support/samples.js';
import { Stack } from '../support/stack.js';
import { needSamples, percentile, residentMegabytes, seconds } from './measure.js';
import { drive, getFresh } from './render/load.js';
import { longestWaits, report, seedOldestFormat } from './scale/library.js';
import { seedAssets } from '../support/seed.js';

type Call = (tenant: Client) => Promise<{ status: number }>;

const [small, holds] = [10_000, 200_000];
const tile = ['url', 'originalName', 'title', 'mimeType', 'status', 'thumbhash'];
const facets = ['faces', 'labels', 'places', 'mimeType'].map((field) => ({ field, size: 8 }));
const search =
  (body: object): Call =>
  (tenant) =>
    tenant.post('/v1/search', body);
const get =
  (path: string): Call =>
  (tenant) =>
    tenant.get(path);
const milliseconds = async (call: () => Promise<{ status: number }>) =>
  1000 * (await seconds(async () => assert.equal((await call()).status, 200)));

/** By ratio. Each ratio is that of its worst case. */
async function workFor(sizes: Map<Client, number>): Promise<Record<string, Record<string, Call>>> {
  const list = {};
  for (const sort of sortNames) {
    const cursors = new Map();
    for (const [tenant, size] of sizes)
      cursors.set(
        tenant,
        (await tenant.get(`/v1/assets?sort=${sort}&limit=100&fields=id&page=${Math.floor(0.009 * size)}`)).body
          .pagination.nextCursor,
      );
    list[`first.${sort}`] = get(`/v1/assets?sort=${sort}`);
    list[`late.${sort}`] = (tenant) => tenant.get(`/v1/assets?sort=${sort}&cursor=${cursors.get(tenant)}`);
  }
  const monthAgo = new Date(Date.now() - 30 * 86_400_000).toISOString().slice(0, 10);
  const opening = [
    get(`/v1/assets?limit=100&fields=${tile.join()}`),
    (tenant) => tenant.post('/v1/search?limit=0', { facets }),
  ];
  return {
    list,
    keyword: {
      rare: search({ query: 'harbour', maxMatches: 1000 }),
      common: search({ query: 'beach', maxMatches: 1000 }),
    },
    keywordExact: { rare: search({ query: 'harbour' }), common: search({ query: 'beach' }) },
    keywordCounted: {
      facets: search({ query: 'beach', facets }),
      filtered: search({ query: 'beach', filters: { type: 'image/', tags: 'group-2' } }),
      byName: search({ query: 'beach', sort: 'name-asc' }),
      operators: search({ query: 'beach OR dog day -"group-2"' }),
      inEveryName: search({ query: 'img' }),
      oneLetter: search({ query: 'b' }),
    },
    facets: { opening: async (tenant) => (await Promise.all(opening.map((call) => call(tenant))))[1] },
    usage: { stats: get('/v1/account/stats'), month: get(`/v1/usage?interval=day&from=${monthAgo}`) },
  };
}

/** A large tenant beside one of 10,000 assets, in one database that is upgraded from 0.1. */
export async function run({ assets = 1_000_000 }) {
  needSamples();
  const stack = new Stack();
  const [figures, ratios]: Record<string, number>[] = [{}, {}];
  try {
    const [few, many] = await seedOldestFormat(stack, [small, assets]);
    report('migrating');
    const port = Number(new URL(stack.connection.baseUrl).port);
    await stack.stop();
    await stack.start({ port, env: { SAFELIGHT_UNSIGNED_RENDERS_PER_MINUTE: '1000000' } });
    const completing = await longestWaits(await stack.tenant(), async () => {
      const waiting = () =>
        stack.query(sql`SELECT FROM deferred_statement UNION ALL (SELECT FROM search_backlog LIMIT 1)`);
      figures['upgrade.backgroundSeconds'] = await seconds(async () => {
        while ((await waiting()).length > 0) await sleep(1000);
      });
    });
    for (const name of ['upload', 'delivery']) figures[`upgrade.${name}WaitSeconds`] = completing[name];

    const [capped, uncapped, reader] = [
      await stack.tenant('organization', 'capped'),
      await stack.tenant(),
      await stack.tenant(),
    ];
    await stack.admin('org', 'set', 'capped', '--cap', '1000000');
    await stack.query(sql`
      INSERT INTO usage_hold (subject, type, tenant_id, user_id, micro_dollars)
      SELECT n, 'ai_analysis', ${capped.connection.orgId}, 'system', 100 FROM generate_series(1, ${holds}::int) n`);
    await seedAssets(stack, reader, 10, 110, { documents: true });
    await eventually(async () =>
      assert.deepEqual(await stack.query(sql`SELECT FROM running_total WHERE NOT merged LIMIT 1`), []),
    );
    await stack.query(
      sql`VACUUM ANALYZE running_total, usage_day, usage_hold, search_backlog, search_document, search_posting`,
    );
    report('measuring');

    const work = await workFor(
      new Map([
        [few, small],
        [many, assets],
      ]),
    );
    // These read something of every match, or of every word with the same first letter.
    const reading = {
      keywordRead: {
        phrase: search({ query: '"day 7"' }),
        rated: search({ query: 'beach', filters: { minRating: 4 } }),
        dated: search({ query: 'beach', filters: { capturedAfter: '2020-01', capturedBefore: '2020-03' } }),
        mistyped: search({ query: 'streat' }),
      },
    };
    for (const [ratio, cases] of Object.entries({ ...work, ...reading })) {
      for (const [name, call] of Object.entries(cases)) {
        const times = [[], []];
        for (let repeat = 0; repeat < (ratio in reading ? 5 : 21); repeat++)
          for (const [at, tenant] of [few, many].entries()) times[at].push(await milliseconds(() => call(tenant)));
        const [base, large] = times.map((values) => percentile(values, 0.5));
        Object.assign(figures, { [`${ratio}.${name}.smallMs`]: base, [`${ratio}.${name}.largeMs`]: large });
        ratios[ratio] = Math.max(ratios[ratio] ?? 0, large / base);
      }
    }

    let made = 0;
    const renderer = async (tenant: Client) => {
      const { url } = await tenant.store(sample('photos/bench-12mp-pixel8-ultrahdr.jpg'));
      return () =>
        getFresh(
          `${url}?w=600&h=${5000 + made++}&fit=inside&fmt=jpeg&q=${70 + (made % 20)}`.replace(
            'w=600',
            `w=${580 + (made % 41)}`,
          ),
        );
    };
    const renders = { capped: await renderer(capped), uncapped: await renderer(uncapped) };
    for (let round = 0; round < 5; round++) {
      for (const [name, render] of Object.entries(renders)) {
        const { time } = await drive(4, (calls) => calls < 300, render);
        if (round > 0) figures[`${name}.renderMs`] = (figures[`${name}.renderMs`] ?? 0) + time / 1.2;
      }
    }
    ratios.capped = figures['capped.renderMs'] / figures['uncapped.renderMs'];

    // The large tenant's two clients never pause: one goes through all of its queries, or repeats the exact search, and the other renders.
    const calls = Object.values(work).flatMap((cases) => Object.values(cases));
    const neighbour = async () => {
      const times = [];
      for (let repeat = 0; repeat < 200; repeat++)
        times.push((await sleep(10), await milliseconds(() => few.get('/v1/assets'))));
      return percentile(times, 0.5);
    };
    figures['neighbour.quietMs'] = await neighbour();
    for (const [name, load] of Object.entries({ neighbour: calls, neighbourOfSearch: [work.keywordExact.common] })) {
      let isBusy = true;
      [figures[`${name}.busyMs`]] = await Promise.all([
        neighbour().finally(() => (isBusy = false)),
        drive(
          1,
          () => isBusy,
          () => load[made++ % load.length](many),
        ),
        drive(1, () => isBusy, renders.capped),
      ]);
      ratios[name] = figures[`${name}.busyMs`] / figures['neighbour.quietMs'];
    }

    figures['documents.apiMegabytes'] = figures['documents.apiMegabytesBefore'] = residentMegabytes(stack.pidOf('api'));
    const watch = setInterval(
      () =>
        (figures['documents.apiMegabytes'] = Math.max(
          figures['documents.apiMegabytes'],
          residentMegabytes(stack.pidOf('api')),
        )),
      10,
    );
    for (let round = 0; round < 3; round++)
      figures['documents.seconds'] = await seconds(() =>
        Promise.all([1, 2, 3, 4].map(() => milliseconds(() => reader.get('/v1/assets?limit=100')))),
      );
    clearInterval(watch);

    for (const table of ['asset', 'stored_file', 'usage_entry', 'search_document', 'search_posting'])
      figures[`megabytes.${table}`] = Number(
        (await stack.query(sql`SELECT pg_total_relation_size(${table}) / 1e6 AS size`))[0].size,
      );
    return { figures, ratios };
  } finally {
    await stack.destroy();
  }
}
