import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { sql } from '#platform';
import type { Client } from '../support/client.js';
import { addSource, newBucket } from '../support/sources.js';
import type { Stack } from '../support/stack.js';
import { residentMegabytes, seconds, withStack } from './measure.js';
import { libraryWithPeer, overHttp, type Rival } from './render/peers.js';

const env = { SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1' };
const photoCount = 48;
const rounds = 4;
const srcsetWidths = [320, 640, 960, 1280, 1920];

const first = (rival: Rival, names: string[]) => rival(names, { w: 600, fmt: 'jpeg', q: 80 });
/** Four clients, each of which asks for all the widths of a picture at once. */
const srcset = (rival: Rival, names: string[]) =>
  pLimit(4).map(names, (name) => Promise.all(srcsetWidths.map((w) => rival([name], { w, fmt: 'jpeg', q: 80 }))));

/** Files that Safelight has never seen, beside imgproxy or bare libvips. */
async function renders(stack: Stack, figures, ratios) {
  const { names, origin, peerName, peer } = await libraryWithPeer(photoCount);
  const tenant = await stack.tenant();
  const { slug } = (await tenant.get('/v1/account/settings')).body;

  let made = 0;
  /** A new source over the same server, with the default config, so that each file is unseen again. */
  async function unseen(): Promise<Rival> {
    const { folder: name } = await addSource(tenant, { folder: `round-${made++}`, url: origin, config: {} });
    return overHttp(
      (file, { w, fmt, q }) => `${stack.connection.cdnUrl}/media/${slug}/${name}/${file}?w=${w}&fmt=${fmt}&q=${q}`,
    );
  }
  /** Deleting the assets ends their analysis, which would take the cores from whoever is measured next. */
  async function quieten() {
    const rows = await stack.query(sql`SELECT id FROM asset WHERE tenant_id = ${tenant.connection.orgId}`);
    await tenant.post('/v1/assets/bulk-delete', { ids: rows.map(({ id }) => id), force: true });
    await stack.idle(tenant);
  }
  async function compare(scene: string, ask: typeof srcset | typeof first, some: string[], between = quieten) {
    const time = { safelight: 0, [peerName]: 0 };
    for (let round = 0; round < rounds; round++) {
      const ours = await unseen();
      time.safelight += await seconds(() => ask(ours, some));
      await between();
      time[peerName] += await seconds(() => ask(peer, some));
    }
    for (const [name, total] of Object.entries(time))
      figures[`${scene}.${name}.picturesPerSecond`] = (rounds * some.length) / total;
    ratios[scene] = time[peerName] / time.safelight;
  }

  // V8 compiles the edge's code during its first requests.
  for (let round = 0; round < 6; round++) {
    await first(await unseen(), names);
    await quieten();
  }
  await first(peer, names);
  await compare('firstRender', first, names);
  await compare('srcset', srcset, names.slice(0, 12));
  await first(await unseen(), names);
  await sleep(15_000);
  await compare('firstRenderWhileAnalysing', first, names, () => Promise.resolve());
  await quieten();
}

/** Puts in place what an earlier sync would have left, since ingesting this many files would take hours. */
function seedAssets(stack: Stack, { connection: { orgId } }: Client, sourceId: string, keys: string[], tag: string) {
  return stack.query(sql`
    WITH listed AS (SELECT key, gen_random_uuid() AS id FROM unnest(${keys}::text[]) key),
      files AS (INSERT INTO stored_file (id, tenant_id, is_linked) SELECT id, ${orgId}, true FROM listed),
      assets AS (
        INSERT INTO asset (id, tenant_id, user_id, file_id, size, mime_type, original_name, status, deliverable, config, path, source_id)
        SELECT id, ${orgId}, 'system', id, 1, 'text/plain', 'file', 'completed', true, '{}', 'big/' || key, ${sourceId} FROM listed)
    INSERT INTO source_file (source_id, key, tag, state, asset_id) SELECT ${sourceId}, key, ${tag}, 'present', id FROM listed`);
}

/** A sync that finds nothing to do, beside a bare listing of the same bucket by MinIO's client. */
async function unchanged(stack: Stack, count: number, figures, ratios) {
  const bucket = await newBucket(stack);
  const tenant = await stack.tenant();
  const body = Buffer.from('x');
  const keys = Array.from({ length: count }, (_, at) => `${2000 + (at % 20)}/${at % 97}/photo ${at}.jpg`);
  await pLimit(16).map(keys, (key) => bucket.put(key, body));
  const source = await addSource(tenant, { folder: 'big', s3: { ...bucket.s3, url: stack.settings.s3Url } });
  for (let start = 0; start < count; start += 5000)
    await seedAssets(stack, tenant, source.id, keys.slice(start, start + 5000), hash('md5', body));
  while ((await stack.query(sql`SELECT FROM search_backlog LIMIT 1`)).length > 0) await sleep(1000);
  await stack.query(sql`VACUUM ANALYZE`);

  const core = stack.pidOf('core');
  const samples: number[][] = [];
  async function sync() {
    await tenant.post(`/v1/sources/${source.id}/sync`);
    const megabytes = [];
    do {
      await sleep(100);
      megabytes.push(residentMegabytes(core));
    } while (
      (await stack.query(sql`SELECT FROM source_sync WHERE source_id = ${source.id} AND position IS NOT NULL`)).length >
      0
    );
    samples.push(megabytes);
  }
  async function list() {
    let listed = 0;
    for await (const object of bucket.client.listObjectsV2(bucket.s3.bucket, '', true)) listed += object.size;
    assert.equal(listed, count);
  }
  await list();
  Object.assign(figures, { listSeconds: 0, syncSeconds: 0 });
  for (let round = 0; round < 2; round++) {
    figures.syncSeconds += (await seconds(sync)) / 2;
    figures.listSeconds += (await seconds(list)) / 2;
  }
  const { sync: result } = (await tenant.get(`/v1/sources/${source.id}`)).body;
  assert.deepEqual([result.status, result.added + result.changed + result.removed + result.failed], ['completed', 0]);
  const [megabytes] = samples;
  figures.megabytesInFirstHalf = Math.max(...megabytes.slice(0, megabytes.length / 2));
  figures.megabytesAtMost = Math.max(...samples.flat());
  ratios.sync = figures.syncSeconds / figures.listSeconds;
  ratios.syncMemoryGrowth = figures.megabytesAtMost / figures.megabytesInFirstHalf;
  bucket.close();
}

export function run({ assets = 100_000, only = ['renders', 'sync'] }) {
  return withStack(async (stack) => {
    const [figures, ratios]: Record<string, number>[] = [{}, {}];
    if (only.includes('renders')) await renders(stack, figures, ratios);
    if (only.includes('sync')) await unchanged(stack, assets, figures, ratios);
    return { figures, ratios };
  }, env);
}
