import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { request as forward, type RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client as S3Client } from 'minio';
import sharp from 'sharp';
import { freePort } from '#local-stack';
import { ensureEnvironment } from '#toolchain';
import { request, type Client } from './client.js';
import { eventually, jobSeconds } from './eventually.js';
import { localServer } from './local-server.js';
import { solid, unique } from './pictures.js';
import type { Stack } from './stack.js';

export const colours = { red: [255, 0, 0], lime: [0, 255, 0], blue: [0, 0, 255] };
export const coloured = async (colour: keyof typeof colours, width = 1000) =>
  unique(
    await solid(width, 0.75 * width, colour)
      .jpeg()
      .toBuffer(),
  );

export const noModels = { vectorize: false, auto_tag: false, auto_summarize: false };

/** Stands before the server on that port, and notes each request. While it has a `fault`, that answers in the server's place. */
async function observed(port: number) {
  const serve: RequestListener = (call, response) => {
    const { url: path, method, headers } = call;
    const passed = forward({ host: '127.0.0.1', port, path, method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    call.pipe(passed.on('error', () => response.destroy()));
  };
  const state = {
    asked: [] as { method: string; url: string; headers: object }[],
    fault: undefined as RequestListener,
  };
  const server = await localServer((call, response) => {
    state.asked.push({ method: call.method, url: call.url, headers: call.headers });
    (state.fault ?? serve)(call, response);
  });
  return Object.assign(state, server, { serve });
}

const nginxConfig = (folder: string, port: number) => `
  daemon off; master_process off; pid ${folder}/pid; error_log stderr emerg;
  ${process.getuid() === 0 ? 'user root;' : ''}
  events {}
  http {
    access_log off;
    types { image/jpeg jpg; video/mp4 mp4; application/pdf pdf; }
    ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${folder}/${kind};`).join(' ')}
    server { listen 127.0.0.1:${port}; root ${folder}/site; }
  }`;

/** nginx, over a folder of its own. `url` reaches it through a server that can be made to fail. */
export async function webServer() {
  const bin = await ensureEnvironment({ name: 'nginx', title: 'nginx', conda: ['nginx'] });
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'safelight-site-')), await freePort()];
  writeFileSync(join(folder, 'nginx.conf'), nginxConfig(folder, port));
  const nginx = spawn(join(bin, 'nginx'), ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], { stdio: 'inherit' });
  await eventually(() => request(`http://127.0.0.1:${port}`));
  const server = await observed(port);
  const { close } = server;
  let changes = 0;
  return Object.assign(server, {
    put(name: string, bytes: Buffer | string) {
      const path = join(folder, 'site', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes);
      // Its ETag is of the size and the second.
      utimesSync(path, 0, 1e9 + changes++);
    },
    remove: (name: string) => rmSync(join(folder, 'site', name)),
    close() {
      close();
      nginx.kill('SIGKILL');
      rmSync(folder, { recursive: true });
    },
  });
}

/** A new bucket in the stack's own S3 store. `s3` reaches it through a server that can be made to fail. */
export async function newBucket({ settings }: Stack) {
  const { s3Url, s3AccessKey: accessKey, s3SecretKey: secretKey } = settings;
  const { hostname, port } = new URL(s3Url);
  const client = new S3Client({ endPoint: hostname, port: Number(port), useSSL: false, accessKey, secretKey });
  const bucket = `theirs-${randomUUID()}`;
  await client.makeBucket(bucket);
  const server = await observed(Number(port));
  return Object.assign(server, {
    client,
    s3: { url: server.url, bucket, accessKey, secretKey },
    put: (key: string, bytes: Buffer) => client.putObject(bucket, key, bytes),
    remove: (key: string) => client.removeObject(bucket, key),
    keys: async () => (await client.listObjectsV2(bucket, '', true).toArray()).map(({ name }) => name),
  });
}

export async function addSource(tenant: Client, fields: object) {
  const { status, body } = await tenant.post('/v1/sources', { config: noModels, ...fields });
  assert.equal(status, 201, JSON.stringify(body));
  return body;
}

/** Gives the source once its sync has ended. */
export function synced(tenant: Client, { id }: { id: string }, limitSeconds = jobSeconds()) {
  return eventually(async () => {
    const { body } = await tenant.get(`/v1/sources/${id}`);
    assert.match(body.sync.status, /completed|failed/);
    return body;
  }, limitSeconds);
}

export async function sync(tenant: Client, source: { id: string }) {
  assert.equal((await tenant.post(`/v1/sources/${source.id}/sync`)).status, 202);
  return synced(tenant, source);
}

/** Asks the edge for a path, which is sent as it is written. */
export async function mediaOf(tenant: Client) {
  const { slug } = (await tenant.get('/v1/account/settings')).body;
  return (rest: string, init?: RequestInit) => request(`${tenant.connection.cdnUrl}/media/${slug}/${rest}`, init);
}

export const assetAt = async (tenant: Client, path: string) =>
  (await tenant.get(`/v1/assets?path=${encodeURIComponent(path)}`)).body.data[0];

/** The name of the colour that fills an answer's picture, or else its status. */
export async function colourOf({ status, bytes }: { status: number; bytes: Buffer }) {
  if (status !== 200) return status;
  const { dominant } = await sharp(bytes).stats();
  const levels = Object.values(dominant);
  return Object.entries(colours).find(([, colour]) =>
    colour.every((level, at) => Math.abs(level - levels[at]) < 30),
  )?.[0];
}
