import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from '#platform';
import { identify, isRunning } from '#toolchain';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { jpeg } from '../support/pictures.js';
import { safelight, Stack } from '../support/stack.js';

const stack = new Stack();
const anyBlue = { mode: 'ai', threshold: 0 };
let tenant, port;

beforeAll(async () => {
  const folder = join(stack.data.root, '../my photos');
  mkdirSync(join(folder, 'trip'), { recursive: true });
  writeFileSync(join(folder, 'trip/first.jpg'), await jpeg());
  writeFileSync(join(folder, 'empty.jpg'), '');
  writeFileSync(join(folder, '.DS_Store'), 'litter');
  await stack.start({ args: [folder] });
  tenant = new Client(stack.connection);
  port = Number(new URL(stack.connection.baseUrl).port);
}, 1_200_000);

afterAll(() => stack.destroy());

describe('safelight up', () => {
  it('imports the folder, says what failed, and prints the key first', async () => {
    expect(stack.output).toMatch(/Imported 1 of 2 files.*1 failed\.\n.*empty\.jpg: The file is empty/);
    expect(stack.output).toMatch(
      new RegExp(`${stack.connection.apiKey}[^]*Importing[^]*1 uploaded, 1 searchable, 2 finished`),
    );
    expect(statSync(stack.data.path('connection.json')).mode & 0o777).toBe(0o600);
    expect(await tenant.find('blue', anyBlue)).toEqual(['first.jpg']);
  });

  it('listens on loopback only', () => {
    const ports = [port, port + 1, ...Object.values(stack.data.read('ports.json'))];
    const sockets = ['tcp', 'tcp6'].flatMap((table) =>
      existsSync(`/proc/net/${table}`) ? readFileSync(`/proc/net/${table}`, 'utf8').split('\n') : [],
    );
    const listening = sockets
      .map((line) => line.trim().split(/[\s:]+/))
      .filter((fields) => fields[5] === '0A' && ports.includes(parseInt(fields[2], 16)));
    expect(listening.length).toBeGreaterThanOrEqual(ports.length);
    for (const [, address] of listening) expect(address).toMatch(/^((0{16}FFFF0000)?0100007F|0{24}01000000)$/);
  });

  it('keeps Milvus Lite, which has no password, behind a folder that only its own user can enter', () => {
    const { protocol, pathname } = new URL(stack.settings.milvusUrl);
    expect([protocol, statSync(pathname).isSocket(), statSync(dirname(pathname)).mode & 0o777]).toEqual([
      'unix:',
      true,
      0o700,
    ]);
  });

  it.each([
    ['a second start on its folder', () => ['--data', stack.data.root], {}, /already running on .*, as process \d+/],
    [
      'a taken port',
      () => ['--data', stack.data.path('../other'), '--port', String(port)],
      {},
      /Port \d+, which the API needs, is in use/,
    ],
    ['a missing folder', () => ['no-such-folder'], {}, /Cannot import no-such-folder: there is no such folder/],
    ['a wrong setting', () => [], { SAFELIGHT_MAX_TAGS: 'many' }, /SAFELIGHT_MAX_TAGS must be a number/],
  ])('explains %s', async (_, args, env, message) => {
    expect(await safelight(['up', ...args()], env)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  });

  it("lets one tenant's job pass another's backlog", async () => {
    const worker = stack.pidOf('embedding');
    const other = await stack.tenant();
    const waiting = (count) =>
      eventually(async () =>
        expect(await stack.query(sql`SELECT FROM job WHERE queue = 'embedding'`)).toHaveLength(count),
      );
    const backlog = [];
    let late;
    process.kill(worker, 'SIGSTOP');
    try {
      for (let count = 0; count < 30; count++) backlog.push((await tenant.send(await jpeg())).body.id);
      await waiting(30);
      late = (await other.send(await jpeg())).body.id;
      await waiting(31);
    } finally {
      process.kill(worker, 'SIGCONT');
    }
    await Promise.all([other.settled(late), ...backlog.map((id) => tenant.settled(id))]);
    const order = await stack.query(
      sql`SELECT asset_id FROM asset_vector WHERE asset_id = ANY (${[late, ...backlog]}) ORDER BY id`,
    );
    expect(order.findIndex(({ assetId }) => assetId === late)).toBeLessThan(10);
  });

  it('recovers by itself after kill -9, with the same key', async () => {
    const { apiKey } = stack.connection;
    const { id } = (await tenant.send(await jpeg())).body;
    const leftovers = stack.data.read('run/processes.json');
    process.kill(JSON.parse(readFileSync(stack.data.path('lock'), 'utf8')).pid, 'SIGKILL');
    for (const name of ['postgres', 'core'])
      if (identify(stack.pidOf(name))) process.kill(stack.pidOf(name), 'SIGKILL');
    await stack.start({ port });
    expect(leftovers.filter(isRunning)).toEqual([]);
    expect(stack.connection.apiKey).toBe(apiKey);
    expect((await tenant.settled(id)).status).toBe('completed');
  });

  it('stops everything on SIGTERM', async () => {
    const programs = stack.data.read('run/processes.json');
    await stack.stop();
    expect([stack.process.exitCode, programs.filter(isRunning), stack.connection]).toEqual([0, [], undefined]);
    for (const name of ['api', 'edge', 'core', 'embedding']) {
      const lines = readFileSync(stack.data.path(`logs/${name}.log`), 'utf8')
        .trim()
        .split('\n');
      expect(lines.map((line) => JSON.parse(line).level)).not.toContain('fatal');
    }
    expect((await stack.admin('key', 'list')).stderr).toContain('is not running');
  });
});
