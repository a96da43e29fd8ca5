import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { freePort } from '#local-stack';
import { cacheFolder } from '#platform/folders';
import { eventually } from '../support/eventually.js';
import { lighthouse, unique } from '../support/pictures.js';
import { cleanEnv } from '../support/stack.js';
import { commandsOf, followPage, shell } from './support.js';

const home = mkdtempSync(join(tmpdir(), 'safelight-home-'));
const env = {
  ...cleanEnv,
  HOME: home,
  XDG_DATA_HOME: undefined,
  SAFELIGHT_CACHE: cacheFolder(),
  npm_config_userconfig: join(homedir(), '.npmrc'),
};
const [[start], tryIt] = commandsOf('README.md');
const sizeOf = async (name) => {
  const { format, width, height } = await sharp(join(home, name)).metadata();
  return `${format} ${width}x${height}`;
};
let running;

afterAll(async () => {
  if (running?.kill()) await once(running, 'close');
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

it("runs the README's commands, then those of the task pages", async () => {
  const photo = await sharp(await lighthouse())
    .jpeg()
    .toBuffer();
  mkdirSync(join(home, 'Pictures'));
  writeFileSync(join(home, 'Pictures/coast.jpg'), photo);
  writeFileSync(join(home, 'photo.jpg'), photo);

  // The one change: a free port in place of 8080.
  const port = await freePort({ count: 2 });
  running = spawn('bash', ['-c', `exec ${start.split('#')[0]} --port ${port}`], { env });
  let printed = '';
  for (const stream of [running.stdout, running.stderr]) stream.on('data', (text) => (printed += text));
  await eventually(() => expect(printed).toContain('The import has ended'), 600);
  const [, key] = printed.match(new RegExp(`http://127.0.0.1:${port}/console/#key=(sk_\\S+)`));

  const lines = tryIt
    .join('\n')
    .replaceAll(':8080', `:${port}`)
    .replaceAll(':8081', `:${port + 1}`);
  const [, id] = printed.match(/\/render\/([\w-]+)/);
  expect(await shell(lines, home, { ...env, KEY: key, ID: id })).toMatch(/Deduplicated.*"pagination"/s);
  expect(await sizeOf('dog.webp')).toMatch(/^webp 600x/);

  writeFileSync(join(home, 'photo.jpg'), unique(photo));
  await followPage('docs/quick-start.md', home, env, '## Connect');
  expect(await Promise.all(['square.webp', 'avatar.png', 'private.jpg'].map(sizeOf))).toEqual([
    'webp 400x400',
    'png 96x96',
    expect.stringMatching(/^jpeg 200x/),
  ]);
  await followPage('docs/building-an-app.md', home, env, '## The same steps with curl');
}, 900_000);
