import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../operator/support/tools.js';
import { Client, request } from '../support/client.js';
import { lighthouse } from '../support/pictures.js';
import { Stack } from '../support/stack.js';

const folder = mkdtempSync(join(tmpdir(), 'safelight-package-'));
const stack = new Stack();

afterAll(async () => {
  await stack.destroy();
  rmSync(folder, { recursive: true, force: true });
});

it('installs from its tarball into an empty folder, and does the main job there', async () => {
  const [{ filename, files }] = JSON.parse(await run('npm', ['pack', '--json', '--pack-destination', folder]));
  expect(files.map(({ path }) => path).filter((path) => /\.test\.|^dist\/test|(?<!\.d)\.tsx?$/.test(path))).toEqual([]);
  await run('npm', ['install', '--ignore-scripts', '--prefer-offline', '--prefix', folder, join(folder, filename)], {
    cwd: folder,
  });
  // As npm does when that package's install script cannot reach its download.
  rmSync(join(folder, 'node_modules/onnxruntime-node'), { recursive: true });

  mkdirSync(join(folder, 'photos'));
  writeFileSync(join(folder, 'photos/coast.png'), await lighthouse());
  await stack.start({ program: join(folder, 'node_modules/.bin/safelight'), args: [join(folder, 'photos')] });
  const tenant = new Client(stack.connection);
  const { results } = (await tenant.post('/v1/search', { query: 'a lighthouse', mode: 'ai' })).body;
  expect(results).toMatchObject([{ originalName: 'coast.png' }]);
  expect(await tenant.picture(results[0], 'w=60&fmt=webp&txt=Hi')).toMatchObject({ width: 60, format: 'webp' });

  // The client, and its types, as a project of the user's own sees them.
  writeFileSync(
    join(folder, 'app.mts'),
    `import { Safelight } from 'safelight/client';
    const media = new Safelight(${JSON.stringify(stack.connection)} as { baseUrl: string; apiKey: string });
    const { results } = await media.search({ query: 'coast' });
    // @ts-expect-error
    results[0].nonsense;
    console.log(results[0].originalName);`,
  );
  const tsc = join(process.cwd(), 'node_modules/typescript/bin/tsc');
  await run(process.execPath, [tsc, '--strict', '--module', 'nodenext', '--skipLibCheck', 'app.mts'], { cwd: folder });
  expect((await run(process.execPath, ['app.mjs'], { cwd: folder })).trim()).toBe('coast.png');

  const at = (path) => request(`${stack.connection.baseUrl}/console/${path}`);
  const named = [...(await at('')).bytes.toString().matchAll(/(?:src|href)="(.+?)"/g)].map(([, name]) => name);
  expect((await Promise.all(named.map(at))).map(({ status }) => status)).toEqual([200, 200, 200]);
}, 900_000);
