import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import { packageRoot, sql } from '#platform';
import type { Client } from '../support/client.js';
import type { Stack } from '../support/stack.js';
import { needSamples, percentile, seconds, treeMegabytes, withStack } from './measure.js';
import { measureAlone } from './neighbours/alone.js';
import { floods, type Flood } from './neighbours/floods.js';
import { Neighbour } from './neighbours/probes.js';
import { Traffic } from './neighbours/traffic.js';
import { withAllModels } from './photos.js';

const { api, pipeline } = parse(readFileSync(join(packageRoot, 'charts/safelight/values.yaml'), 'utf8'));
const { core, render, embedding, face } = pipeline.pools;
/** `extras` stands for three pools, and is held to the least of their limits. */
const pods = { api, edge: render, core, embedding, extras: face };

const visits = 3;
const median = (values: number[]) => percentile(values, 0.5);

/** Each neighbour comes after a silence, waits for a few things, and goes. Gives the milliseconds of each visit's calls. */
async function visit(neighbours: Record<string, Neighbour>, probe: Flood['probe']) {
  const times = Object.fromEntries(Object.keys(neighbours).map((name) => [name, [] as number[][]]));
  for (let round = 0; round < visits; round++) {
    for (const [name, neighbour] of Object.entries(neighbours)) {
      await sleep(2200);
      const calls = [];
      while (calls.length < (probe === 'list' || probe === 'render' ? 8 : 3)) {
        calls.push(1000 * (await seconds(neighbour[probe])));
        await sleep(50);
      }
      times[name].push(calls);
    }
  }
  return times;
}

/** Deletes what a flood has uploaded, and waits until its jobs have ended. */
async function clearUp(stack: Stack, tenant: Client, since: Date) {
  await stack.query(
    sql`DELETE FROM job WHERE tenant_id = ${tenant.connection.orgId} AND relayed_at IS NULL AND queue <> 'housekeeping'`,
  );
  const rows = await stack.query(sql`SELECT id FROM asset WHERE user_id = 'flooder' AND created_at > ${since}`);
  while (rows.length > 0)
    await tenant.post('/v1/assets/bulk-delete?force=true', {
      ids: rows.splice(0, 100).map(({ id }) => id),
      force: true,
    });
  await stack.idle(tenant);
}

async function measureFloods(stack: Stack, names: string[]) {
  const [tenant, other] = [await stack.tenant(), await stack.tenant()];
  const terms = { scopes: ['read', 'upload', 'write'], expiresIn: 7200 };
  const flooder = await tenant.user('flooder', terms);
  await flooder.upload(Buffer.from('A note, so that searches look at passages too.'), { name: 'note.txt' });
  const neighbours = {
    otherTenant: await new Neighbour(await other.user('ann', terms), '203.0.113.1').moveIn(),
    sameTenant: await new Neighbour(await tenant.user('ben', terms), '203.0.113.2').moveIn(),
  };
  const [figures, ratios]: Record<string, number>[] = [{}, {}];
  const sampler = setInterval(() => {
    for (const name of Object.keys(pods))
      figures[`${name}.peakMegabytes`] = Math.max(
        figures[`${name}.peakMegabytes`] ?? 0,
        treeMegabytes(stack.pidOf(name)),
      );
  }, 200);

  const quietTimes = new Map();
  for (const name of names) {
    const { probe, prepare, start } = floods[name];
    const ids = await prepare?.(flooder);
    if (!quietTimes.has(probe)) {
      for (const neighbour of Object.values(neighbours)) await neighbour[probe]();
      quietTimes.set(probe, await visit(neighbours, probe));
    }
    const [traffic, since] = [new Traffic(flooder), new Date()];
    await start(traffic, ids, stack);
    await sleep(3000);
    const flooded = await visit(neighbours, probe).finally(() => traffic.leave());
    const quiet = quietTimes.get(probe);
    const worst = (of: (calls: number[][]) => number) =>
      Math.max(...Object.keys(neighbours).map((who) => of(flooded[who]) / of(quiet[who])));
    ratios[name] = worst((calls) => median(calls.flat()));
    ratios[`${name}.firstCall`] = worst((calls) => median(calls.map(([first]) => first)));
    figures[`${probe}.quietMs`] = median(quiet.otherTenant.flat());
    for (const who of Object.keys(neighbours)) figures[`${name}.${who}Ms`] = median(flooded[who].flat());
    for (const [status, count] of Object.entries(traffic.statuses)) figures[`${name}.answered${status}`] = count;
    console.error(
      `${name}: ${ratios[name].toFixed(2)} times ${figures[`${probe}.quietMs`].toFixed(0)} ms`,
      traffic.statuses,
    );
    await clearUp(stack, tenant, since);
  }
  clearInterval(sampler);
  for (const [name, { resources }] of Object.entries(pods))
    ratios[`${name}.memory`] = figures[`${name}.peakMegabytes`] / (1024 * parseInt(resources.limits.memory));
  const slowdown = Math.max(...names.map((name) => ratios[name]));
  const memory = Math.max(...Object.keys(pods).map((name) => ratios[`${name}.memory`]));
  return { figures, ratios: { slowdown, memory, ...ratios } };
}

/** What another tenant, and another end user of the same tenant, wait for during each flood of one token or visitor. */
export async function run({ only = [...Object.keys(floods), 'alone'] }) {
  needSamples();
  const env = { ...(await withAllModels()), SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1' };
  const names = only.filter((name) => name !== 'alone');
  const {
    figures,
    ratios,
  }: Record<string, Record<string, number>> = names.length > 0
    ? await withStack((stack) => measureFloods(stack, names), env)
    : { figures: {}, ratios: {} };
  if (!only.includes('alone')) return { figures, ratios };

  for (const [name, [main, baseline]] of Object.entries(await measureAlone(env))) {
    figures[`alone.${name}PerSecond`] = main;
    figures[`alone.${name}PerSecondInBaseline`] = baseline;
    ratios[`alone.${name}`] = main / baseline;
    ratios.alone = Math.min(ratios.alone ?? Infinity, main / baseline);
  }
  return { figures, ratios };
}
