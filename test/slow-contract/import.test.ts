import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { sql } from '#platform';
import { localServer } from '../support/local-server.js';
import { jpeg } from '../support/pictures.js';
import { safelight, sharedStack } from '../support/stack.js';

const stack = sharedStack();
const { baseUrl } = stack.connection;
const megabytes = 1024 ** 2;
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

describe('safelight import', () => {
  let folder;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'safelight-import-'))));
  afterEach(() => rmSync(folder, { recursive: true }));
  const fill = (files) => {
    for (const [name, bytes] of Object.entries<Buffer>(files)) {
      mkdirSync(dirname(join(folder, 'in', name)), { recursive: true });
      writeFileSync(join(folder, 'in', name), bytes);
    }
  };
  const run = (url, key = tenant.connection.apiKey) =>
    safelight(['import', join(folder, 'in'), '--url', url, '--key', key], { SAFELIGHT_CACHE: join(folder, 'cache') });

  it('leaves litter out, and lists what failed and why', async () => {
    fill({
      'a/é.jpg': await jpeg(),
      '.DS_Store': 'x',
      'a/._é.jpg': 'x',
      'Thumbs.db': 'x',
      'empty.txt': '',
      'bad.jpg': '\0\0',
    });
    const { code, stdout } = await run(baseUrl);
    expect([code, stdout]).toEqual([1, expect.stringContaining('Imported 1 of 3 files')]);
    expect(stdout).toMatch(/empty.txt: The file is empty/);
    expect(stdout).toMatch(/bad.jpg: .*damaged/);
    expect(await run(baseUrl, 'sk_wrong')).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('Invalid credential'),
    });
  });

  it("makes a Takeout's albums, and one asset of a photo that is in two folders, however often it is run", async () => {
    const description = {
      photoTakenTime: { timestamp: '1500000000' },
      geoData: { latitude: -12.0464, longitude: -77.0428 },
      description: 'Fish & <chips>',
      people: [{ name: 'Zoë Quispe' }],
      favorited: true,
    };
    // Past the size at which the service would answer a copy with the first asset.
    const photo = Buffer.concat([await jpeg(), Buffer.alloc(3 * megabytes)]);
    const described = (name) => ({ [`${name}/a.jpg`]: photo, [`${name}/a.jpg.json`]: JSON.stringify(description) });
    fill({ ...described('Photos from 2017'), ...described('Peru_'), 'Peru_/metadata.json': '{"title": "Peru?"}' });
    expect([(await run(baseUrl)).code, (await run(baseUrl)).code]).toEqual([0, 0]);
    const { data } = (await tenant.get('/v1/assets')).body;
    expect(data).toMatchObject([
      {
        captureLocalTime: '2017-07-13T21:40:00',
        locationString: expect.stringMatching(/^Lima/),
        metadata: { rating: 5 },
      },
    ]);
    expect((await tenant.get('/v1/dam/groups')).body).toMatchObject([{ name: 'Peru?', assetIds: [data[0].id] }]);
    expect([data[0].exif.Description, await tenant.find('Zoë Quispe')]).toEqual(['Fish & <chips>', ['a.jpg']]);
  });

  it('goes on from where it stopped, and sends nothing twice', async () => {
    const big = Buffer.concat([Buffer.alloc(64), randomBytes(35 * megabytes)]);
    const sidecar = '<x:xmpmeta xmlns:x="adobe:ns:meta/"/>';
    fill({ 'big.bin': big, 'big.xmp': sidecar, 'small.jpg': await jpeg() });
    let [allowed, sent] = [33 * megabytes, 0];
    const proxy = await localServer((call, response) => {
      const length = Number(call.headers['content-length'] ?? 0);
      if (call.method === 'PATCH' && length > allowed)
        return void call.resume().on('end', () => response.writeHead(403).end());
      [allowed, sent] = [allowed - length, sent + length];
      call.pipe(
        httpRequest(baseUrl + call.url, { method: call.method, headers: call.headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
        ),
      );
    });
    expect(await run(proxy.url)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('big.bin: the server answered 403'),
    });
    allowed = Infinity;
    expect(await run(proxy.url)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Imported 1 of 2 files; 1 were already there'),
    });
    proxy.close();
    expect(sent).toBeLessThan(big.length + 5000);
    const [{ id }] = (await tenant.get('/v1/assets?search=big')).body.data;
    expect(await stack.query(sql`SELECT sidecar FROM asset_text WHERE asset_id = ${id}`)).toEqual([{ sidecar }]);
    expect((await tenant.get(`/v1/assets/${id}/download`)).bytes.equals(big)).toBe(true);
  });
});
