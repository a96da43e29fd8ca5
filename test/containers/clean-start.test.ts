import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { freePort } from '#local-stack';
import { packageRoot } from '#platform';
import { run } from '../operator/support/tools.js';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { makeMedia, makePdf } from '../support/media.js';
import { lighthouse } from '../support/pictures.js';
import { hubVariables, machineCertificates, podman, podmanCommand, podmanEnv } from './support/podman.js';
import { buildBareMachine } from './support/product-image.js';

const home = mkdtempSync(join(tmpdir(), 'safelight-stranger-'));
const name = `stranger-${process.pid}`;
let image;

/** Runs a command as an ordinary user of a machine that has Node 20, Python without pip, and nothing else. */
function asStranger(command: string, ...options: string[]) {
  const trust = machineCertificates() ? { SSL_CERT_FILE: '/usr/local/share/ca-certificates/machine.crt' } : {};
  const variables = Object.entries({ ...hubVariables, ...trust }).map((pair) => `--env=${pair.join('=')}`);
  const place = ['--network=host', '--user=ann', `--volume=${home}:/home/ann`, '--workdir=/home/ann/safelight'];
  const child = spawn(
    ...podmanCommand(
      'run',
      '--rm',
      '--replace',
      '--init=false',
      '--name',
      name,
      ...place,
      ...variables,
      ...options,
      image,
      'sh',
      '-c',
      command,
    ),
    { env: podmanEnv },
  );
  const session = { child, printed: '', ended: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (session.printed += text));
  return session;
}

beforeAll(async () => {
  image = await buildBareMachine();
  const files = (await run('git', ['ls-files', '--cached', '--others', '--exclude-standard'], { cwd: packageRoot }))
    .trim()
    .split('\n');
  for (const file of files.filter((file) => existsSync(join(packageRoot, file))))
    cpSync(join(packageRoot, file), join(home, 'safelight', file));
  mkdirSync(join(home, 'Pictures'));
  writeFileSync(
    join(home, 'Pictures/coast.jpg'),
    await sharp(await lighthouse())
      .jpeg()
      .toBuffer(),
  );
  writeFileSync(join(home, 'Pictures/lease.pdf'), makePdf(['The tenant pays the landlord.']));
  writeFileSync(join(home, 'Pictures/bars.mp4'), await makeMedia('-f lavfi -i smptebars=d=1 -pix_fmt yuv420p', 'mp4'));
  await run('chown', ['-R', '1000:1000', home]);
});

afterAll(async () => {
  await podman('rm', '--force', '--time=0', '--ignore', name);
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

it('is tried on a machine with no conda tool, pip, compiler or media program', async () => {
  const session = asStranger(
    'for tool in micromamba mamba conda pip3 gcc ffmpeg; do command -v $tool; done; python3 -m pip; node -v',
  );
  await session.ended;
  expect(session.printed).toMatch(/^\S+ No module named pip\nv20\./);
});

it('says in a few lines what could not be installed, and where the log is', async () => {
  const session = asStranger('npm -s start', `--env=PIP_INDEX_URL=http://127.0.0.1:${await freePort()}`);
  expect((await session.ended)[0]).toBe(1);
  expect(session.printed).toMatch(
    /\nerror: Could not install Node 24: .*refused.*\nThe whole log is \/home\/ann\/\S+install\.log\. .*\n$/,
  );
  expect(readFileSync(join(home, '.cache/safelight/install.log'), 'utf8')).toContain('Traceback');
});

it('installs everything calmly, imports a folder, and finds and renders its files', async () => {
  const session = asStranger(`exec npm start -- --port ${await freePort({ count: 2 })} ~/Pictures`);
  await Promise.race([session.ended, eventually(() => expect(session.printed).toContain('The import has ended'), 800)]);
  // Progress goes to standard error and the rest to standard output, which arrive in either order.
  await eventually(
    () => expect(session.printed).toMatch(/\/console\/#key=sk_[^]*3 uploaded, 3 searchable, 3 finished/),
    10,
  );
  expect(session.printed).toContain('Imported 3 of 3 files');
  const before = session.printed.split('Safelight is running')[0].split('\n');
  expect(
    before.filter(
      (line) => !/^(|> .*|(Installing|Downloading|Starting Safelight|Files will not be scanned) .*)$/.test(line),
    ),
  ).toEqual([]);

  const tenant = new Client(JSON.parse(readFileSync(join(home, '.local/share/safelight/connection.json'), 'utf8')));
  expect([await tenant.find('a lighthouse', { mode: 'ai' }), await tenant.find('landlord')]).toEqual([
    ['coast.jpg'],
    ['lease.pdf'],
  ]);
  for (const asset of (await tenant.get('/v1/assets')).body.data) {
    expect(Object.entries(asset.stages).filter(([, { status }]) => status === 'failed')).toEqual([]);
    expect(await tenant.picture(asset, 'w=100&fmt=webp&txt=Hi')).toMatchObject({ width: 100 });
  }

  session.child.kill('SIGTERM');
  await session.ended;
  expect(existsSync(join(home, '.local/share/safelight/connection.json'))).toBe(false);
}, 900_000);
