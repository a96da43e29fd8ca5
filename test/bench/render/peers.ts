import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { freePort } from '#local-stack';
import { packageRoot, runTool, withFolder } from '#platform';
import { ensureEnvironment } from '#toolchain';
import { request } from '../../support/client.js';
import { eventually } from '../../support/eventually.js';
import { needSamples } from '../measure.js';
import { writeLibrary } from './library.js';
import { getFresh } from './load.js';

export interface Variant {
  w: number;
  q: number;
  fmt: string;
}

/** Starts a program, and gives its address once it answers. It ends with the benchmark. */
export async function serve(command: (port: number) => string[], env = {}) {
  const port = await freePort();
  const [program, ...args] = command(port);
  const child = spawn(program, args, { stdio: 'ignore', detached: true, env: { ...process.env, ...env } });
  process.once('exit', () => process.kill(-child.pid));
  const url = `http://127.0.0.1:${port}`;
  await eventually(async () => assert.ok((await request(url)).status));
  return url;
}

/** A script of this folder, as a server. */
export const script = (name: string, ...args: string[]) =>
  serve((port) => [process.execPath, join(packageRoot, 'dist/test/bench/render', `${name}.js`), String(port), ...args]);

/** Makes one variant of each photo, and gives the renders in order, and how long each took where that is known. */
export type Rival = (names: string[], variant: Variant) => Promise<{ bytes: Buffer; ms?: number }[]>;

export const overHttp =
  (urlOf: (name: string, variant: Variant) => string, headers = {}): Rival =>
  (names, variant) =>
    pLimit(4).map(names, async (name) => {
      const began = performance.now();
      return { bytes: await getFresh(urlOf(name, variant), headers), ms: performance.now() - began };
    });

/** conda-forge's libvips in a bare loop on each core, from local files, with imgproxy's default efforts. */
async function bareLibvips(folder: string): Promise<Rival> {
  const bin = await ensureEnvironment({ name: 'libvips', title: 'libvips', conda: ['libvips'] });
  const cores = availableParallelism();
  return (names, { w, fmt, q }) =>
    withFolder(async (out) => {
      const options = `[Q=${q},keep=none${fmt === 'avif' ? ',effort=1' : ''}]`;
      const shares = Array.from({ length: cores }, (_, core) => names.filter((_, at) => at % cores === core));
      await Promise.all(
        shares
          .filter((share) => share.length > 0)
          .map((share) =>
            runTool(
              join(bin, 'vipsthumbnail'),
              [...share.map((name) => join(folder, name)), `--size=${w}x`, `--output=${out}/%s.${fmt}${options}`],
              { seconds: 600, env: { VIPS_CONCURRENCY: '1' } },
            ),
          ),
      );
      return names.map((name) => ({ bytes: readFileSync(join(out, name.replace(/jpg$/, fmt))) }));
    });
}

/** imgproxy, where `IMGPROXY_URL` names one that may fetch from loopback. */
async function startPeer(folder: string, origin: string): Promise<[string, Rival]> {
  const url = process.env.IMGPROXY_URL;
  if (!url) return ['libvips', await bareLibvips(folder)];
  return [
    'imgproxy',
    overHttp((name, { w, fmt, q }) => `${url}/insecure/w:${w}/q:${q}/plain/${origin}/${name}@${fmt}`),
  ];
}

/** A library of photos in a folder, a web server over it at `origin`, and the peer that renders them. */
export async function libraryWithPeer(photoCount: number) {
  needSamples();
  const folder = mkdtempSync(join(tmpdir(), 'safelight-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  const names = await writeLibrary(folder, photoCount);
  const origin = await script('bare-server', folder);
  const [peerName, peer] = await startPeer(folder, origin);
  return { folder, names, origin, peerName, peer };
}
