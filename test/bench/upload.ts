import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { request } from 'undici';
import { residentMegabytes, seconds, sum, withStack } from './measure.js';

const block = randomBytes(1024 ** 2).fill(0, 0, 64);

/** Made as it is sent, and unlike any other. */
function* file(megabytes: number) {
  yield Buffer.concat([block.subarray(0, -16), randomBytes(16)]);
  for (let index = 1; index < megabytes; index++) yield block;
}

/** Multipart through the API beside a PUT straight to MinIO, and the API's memory meanwhile. */
export function run() {
  return withStack(async (stack) => {
    const tenant = await stack.tenant();
    const { baseUrl, apiKey } = tenant.connection;
    const [head, tail] = [
      Buffer.from('--boundary\r\nContent-Disposition: form-data; name="file"; filename="a.bin"\r\n\r\n'),
      Buffer.from('\r\n--boundary--\r\n'),
    ];

    async function throughApi(megabytes: number) {
      const headers = {
        authorization: `Bearer ${apiKey}`,
        'content-type': 'multipart/form-data; boundary=boundary',
        'content-length': String(head.length + megabytes * block.length + tail.length),
      };
      let [id, peak] = ['', 0];
      const watch = setInterval(() => (peak = Math.max(peak, residentMegabytes(stack.pidOf('api')))), 50);
      const time = await seconds(async () => {
        const { statusCode, body } = await request(`${baseUrl}/v1/assets`, {
          method: 'POST',
          headers,
          body: Readable.from([head, ...file(megabytes), tail]),
        });
        assert.equal(statusCode, 201);
        ({ id } = (await body.json()) as { id: string });
      });
      clearInterval(watch);
      await tenant.delete(`/v1/assets/${id}?force=true`);
      await stack.idle(tenant);
      return { time, peak };
    }

    async function direct(megabytes: number) {
      const url = await stack.objects.publicUploadLink('bench', 3600, 'application/octet-stream');
      const time = await seconds(async () => {
        const { statusCode } = await request(url, {
          method: 'PUT',
          headers: { 'content-length': String(megabytes * block.length) },
          body: Readable.from(file(megabytes)),
        });
        assert.equal(statusCode, 200);
      });
      await stack.objects.remove(['bench']);
      return time;
    }

    await throughApi(1);
    const idleMegabytes = residentMegabytes(stack.pidOf('api'));
    const [small, large] = [await throughApi(200), await throughApi(2048)];
    const [ours, theirs] = [[], []];
    for (let round = 0; round < 4; round++) {
      theirs.push(await direct(500));
      ours.push((await throughApi(500)).time);
    }
    const figures = {
      apiMegabytesPerSecond: 2000 / sum(ours),
      directMegabytesPerSecond: 2000 / sum(theirs),
      idleMegabytes,
      growthMegabytesFor200: small.peak - idleMegabytes,
      growthMegabytesFor2048: large.peak - idleMegabytes,
    };
    return { figures, ratios: { throughput: sum(theirs) / sum(ours), memory: large.peak / small.peak } };
  });
}
