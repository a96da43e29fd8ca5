import { hash, randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { localServer } from '../../../../test/support/local-server.js';
import { download } from './download.js';

const bytes = randomBytes(300_000);
let folder, server;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'download-'))));
afterEach(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

async function downloadFrom(encoder) {
  server = await localServer(encoder);
  const file = {
    url: server.url,
    headers: {},
    bytes: bytes.length,
    sha256: hash('sha256', bytes),
    silenceMs: 500,
    onProgress: () => {},
  };
  await download(join(folder, 'model'), file);
  return readFileSync(join(folder, 'model'));
}

it('goes on from an earlier run, and after each stall', async () => {
  writeFileSync(join(folder, 'model.partial'), bytes.subarray(0, 50_000));
  const starts = [];
  const result = await downloadFrom(({ headers }, response) => {
    const start = Number(/\d+/.exec(headers.range)[0]);
    starts.push(start);
    response.writeHead(206, { 'content-length': bytes.length - start }).write(bytes.subarray(start, start + 100_000));
  });
  expect([result.equals(bytes), starts]).toEqual([true, [50_000, 150_000, 250_000]]);
});

it('starts over with a server that ignores ranges', async () => {
  writeFileSync(join(folder, 'model.partial'), bytes.subarray(0, 50_000));
  expect((await downloadFrom((_, response) => response.end(bytes))).equals(bytes)).toBe(true);
});

it('keeps nothing of a file with the wrong checksum', async () => {
  await expect(downloadFrom((_, response) => response.end(randomBytes(bytes.length)))).rejects.toThrow(/checksum/);
  expect(readdirSync(folder)).toEqual([]);
});

it('reports a refusal', async () => {
  await expect(downloadFrom((_, response) => response.writeHead(403).end())).rejects.toThrow(/answered 403/);
});
