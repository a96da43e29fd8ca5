import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import pLimit from 'p-limit';
import { sql } from '#platform';
import { mean, percentile, residentMegabytes, seconds, sum, withStack } from './measure.js';
import { similarity } from './render/library.js';
import { drive, get, getFresh, hammer } from './render/load.js';
import { libraryWithPeer, overHttp, script, type Rival, type Variant } from './render/peers.js';

// The limit on one asset's unsigned renders is still counted, but must not stop the run.
const env = { SAFELIGHT_UNSIGNED_RENDERS_PER_MINUTE: '1000000', SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1' };
const [photoCount, roundSize, comparedCount] = [200, 50, 10];

let made = 0;
/** The peer caches nothing. For the edge, a height that never binds makes each URL new. */
const query = ({ w, fmt, q }: Variant) => `w=${w}&h=${5000 + (made++ % 11_000)}&fit=inside&fmt=${fmt}&q=${q}`;

/** The first render of each photo of a library, beside imgproxy or bare libvips. */
export async function run() {
  const { folder, names, origin, peerName, peer } = await libraryWithPeer(photoCount);
  const [figures, ratios]: Record<string, number>[] = [{}, {}];

  return withStack(async (stack) => {
    const tenant = await stack.tenant();
    const photos = await pLimit(3).map(names, (name) => tenant.store(readFileSync(join(folder, name))));
    const stored = await stack.objects.list(`files/${tenant.connection.orgId}/`);
    const bytesOf = (pattern: RegExp) => sum(stored.filter(({ name }) => pattern.test(name)).map(({ size }) => size));
    figures.originalKilobytes = bytesOf(/original$/) / photoCount / 1000;
    ratios.proxyShare = bytesOf(/prox/) / bytesOf(/original$/);
    await stack.idle(tenant);
    await stack.query(sql`ANALYZE`);

    const ours = overHttp((name, variant) => `${photos[parseInt(name)].url}?${query(variant)}`);
    const fetched = overHttp(
      (name, variant) => `${stack.connection.baseUrl}/v1/fetch?url=${origin}/${name}&${query(variant)}`,
      { authorization: `Bearer ${tenant.connection.apiKey}` },
    );
    async function qualityOf(renders: { bytes: Buffer }[]) {
      const compared = renders.slice(0, comparedCount);
      return {
        kilobytes: mean(compared.map(({ bytes }) => bytes.length)) / 1000,
        ssim: mean(await pLimit(1).map(compared, ({ bytes }, at) => similarity(bytes, join(folder, names[at])))),
      };
    }

    /** They take turns, so that a machine whose speed drifts slows both alike. */
    async function compare(scene: string, safelight: Rival, variant: Variant, order = names) {
      const rivals = Object.entries({ safelight, [peerName]: peer }).map(([name, rival]) => ({
        name,
        rival,
        time: 0,
        renders: [],
      }));
      for (const { rival } of rivals) await rival(names.slice(-8), variant);
      for (let start = 0; start < order.length; start += roundSize)
        for (const each of rivals)
          each.time += await seconds(async () =>
            each.renders.push(...(await each.rival(order.slice(start, start + roundSize), variant))),
          );
      for (const { name, time, renders } of rivals) {
        const measured = {
          perSecond: order.length / time,
          ...(renders[0].ms && {
            p99Ms: percentile(
              renders.map(({ ms }) => ms),
              0.99,
            ),
          }),
          ...(order[1] === names[1] && (await qualityOf(renders))),
        };
        for (const [figure, value] of Object.entries(measured)) figures[`${scene}.${name}.${figure}`] = value;
      }
      ratios[scene] = rivals[1].time / rivals[0].time;
    }

    /** Our bytes at the peer's SSIM, between the two qualities that lie around it, over the peer's bytes. */
    async function bytesAtSameSsim(scene: string, variant: Variant) {
      const target = figures[`${scene}.${peerName}.ssim`];
      let below;
      for (let q = 60; q <= 95; q += 5) {
        const above = await qualityOf(await ours(names.slice(0, comparedCount), { ...variant, q }));
        if (above.ssim >= target && below) {
          const share = (target - below.ssim) / (above.ssim - below.ssim);
          return (
            (below.kilobytes + share * (above.kilobytes - below.kilobytes)) / figures[`${scene}.${peerName}.kilobytes`]
          );
        }
        below = above;
      }
      return Infinity;
    }

    const at600 = (fmt: string) => ({ w: 600, fmt, q: 80 });
    // V8 compiles the edge's code during its first thousand requests.
    await ours(
      Array.from({ length: 1000 }, (_, at) => names[at % photoCount]),
      { ...at600('jpeg'), w: 60 },
    );
    await compare('library', ours, at600('jpeg'));
    await compare('libraryWebp', ours, at600('webp'));
    await compare('libraryAvif', ours, at600('avif'));
    ratios.avifBytesAtSameSsim = await bytesAtSameSsim('libraryAvif', at600('avif'));
    await compare('fromOriginal', fetched, at600('jpeg'));
    await compare('library1600', ours, { ...at600('jpeg'), w: 1600 }, names.slice(0, 100));
    await compare('newSize', ours, at600('jpeg'), Array(100).fill(names[0]));
    const lossless = await ours(names.slice(0, comparedCount), at600('png'));
    ratios.fidelity = Math.min(
      ...(await pLimit(1).map(lossless, ({ bytes }, at) => similarity(bytes, join(folder, names[at])))),
    );

    const hit = `${photos[0].url}?w=600&q=80`;
    writeFileSync(`${folder}/hit`, (await get(hit)).bytes);
    const targets = { safelight: hit, bare: `${await script('bare-server', folder)}/hit` };
    const hits = { safelight: [], bare: [] };
    for (let round = 0; round < 3; round++) {
      for (const [name, url] of Object.entries(targets)) hits[name].push(await hammer(url, 3));
    }
    [figures['cached.safelight'], figures['cached.bare']] = [mean(hits.safelight), mean(hits.bare)];
    ratios.cached = mean(hits.safelight) / mean(hits.bare);

    const edge = stack.pidOf('edge');
    const any = (w: number, fmt: string) =>
      `${photos[made % photoCount].url}?${query({ w: w - (made % 7), fmt, q: 80 })}`;
    for (const renders of [2000, 4000]) {
      await drive(
        4,
        (calls) => calls < 2000,
        () => getFresh(any(600, 'jpeg')),
      );
      figures[`megabytesAfter${renders}`] = residentMegabytes(edge);
    }
    ratios.memoryGrowth = figures.megabytesAfter4000 / figures.megabytesAfter2000;
    Object.assign(figures, { megabytesWith200Clients: 0, servedWith200Clients: 0, shedWith200Clients: 0 });
    await drive(
      200,
      (_, elapsed) => elapsed < 15,
      async () => {
        const { status } = await get(any([600, 1600, 600, 3000][made % 4], made % 3 ? 'jpeg' : 'webp'));
        assert.ok(status === 200 || status === 503);
        figures[status === 200 ? 'servedWith200Clients' : 'shedWith200Clients']++;
        figures.megabytesWith200Clients = Math.max(figures.megabytesWith200Clients, residentMegabytes(edge));
      },
    );
    return { figures, ratios };
  }, env);
}
