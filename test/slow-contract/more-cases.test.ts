import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sql, withFolder } from '#platform';
import { refusal, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { describeProgramCases, patchesOf, truePatches } from '../support/more-cases.js';
import { closeTo, decode, difference } from '../support/pictures.js';
import { describeWithSamples, moreCaseFile, moreCasesFolder } from '../support/samples.js';
import { safelight, sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

const store = (path, config = {}, more = {}) =>
  tenant.store(moreCaseFile(path), { name: path.split('/').at(-1), config, ...more });

describeWithSamples('after npm start', () => describeProgramCases(() => tenant));

describeWithSamples('a photo', () => {
  it.each([
    ['date-in-name/IMG-20210714-WA0023.jpg', '2021-07-14T00:00:00'],
    ['date-in-name/Screenshot_20220309-181502.png', '2022-03-09T18:15:02'],
    ['partial-date.jpg', '1974-01-01T00:00:00'],
  ])('%s was taken at %s', async (path, time) =>
    expect(await store(path)).toMatchObject({
      captureDate: `${time}.000Z`,
      captureLocalTime: time,
      captureOffset: null,
    }),
  );

  it('is filed under the month of its own clock, wherever the caller is', async () => {
    expect(await store('local-month.jpg')).toMatchObject({
      captureLocalTime: '2024-01-01T09:30:00',
      captureOffset: '+13:00',
    });
    for (const timezone of ['Pacific/Auckland', undefined, 'America/Los_Angeles']) {
      const { body } = await tenant.post('/v1/search', { timezone, facets: [{ field: 'months' }] });
      expect([body.facets.months, await tenant.find('on 1 January 2024', { mode: 'ai', timezone })]).toEqual([
        [{ value: '2024-01', count: 1 }],
        ['local-month.jpg'],
      ]);
    }
  });

  it("is placed by Apple's sidecar, and on its own side of a border", async () => {
    const sidecar = moreCaseFile('apple-sidecar/IMG_4102.xmp').toString();
    expect(await store('apple-sidecar/IMG_4102.jpg', {}, { sidecar })).toMatchObject({
      location: { lat: -34.6037, lon: -58.3816 },
      locationString: expect.stringMatching(/^Buenos Aires, .*Argentina$/),
      captureOffset: '-03:00',
    });
    expect((await store('border-town.jpg')).locationString).toMatch(/Chihuahua, Mexico$/);
  });

  it('from Takeout has its date, its place and its caption, and so has its edited copy', async () => {
    const { baseUrl, apiKey } = tenant.connection;
    const { stdout } = await withFolder((cache) =>
      safelight(['import', join(moreCasesFolder, 'takeout'), '--url', baseUrl, '--key', apiKey], {
        SAFELIGHT_CACHE: cache,
      }),
    );
    expect(stdout).toContain('Imported 2 of 2 files');
    const [edited, original] = (await tenant.get('/v1/assets?sort=name-asc')).body.data.toSorted(
      (a, b) => b.originalName.length - a.originalName.length,
    );
    const taken = {
      captureDate: '2016-06-12T11:13:20.000Z',
      captureLocalTime: '2016-06-12T13:13:20',
      locationString: expect.stringMatching(/^Segovia, .*Spain$/),
    };
    expect([original, edited, (await tenant.find('aqueduct')).length]).toMatchObject([taken, taken, 2]);
    expect((await tenant.get(`/v1/dam/${original.id}/relationships`)).body).toMatchObject([
      { sourceAssetId: edited.id, relationshipType: 'EDITED_FROM' },
    ]);
  });

  it.each(['adobe-rgb-camera.jpg', 'p3-nclx.avif', 'png-gamma.png'])('%s has its colours converted', async (name) =>
    expect(await patchesOf(tenant, await store(name))).toEqual(truePatches),
  );

  it('keeps red text sharp at the highest quality', async () => {
    const render = await tenant.picture(await store('red-text.png'), 'fmt=jpeg&q=100');
    expect(difference(render, await decode(moreCaseFile('red-text.png')))).toBeLessThan(0.75);
  });

  it.each([
    ['long-screenshot.png', 720, 24_000],
    ['small-icon.ico', 48, 48],
  ])('%s has a picture at both of its own URLs', async (name, width, height) => {
    const asset = await store(name);
    expect(asset).toMatchObject({ width, height });
    for (const url of [asset.url, asset.thumbnailUrl]) {
      const picture = await decode((await request(url)).bytes);
      expect(picture.height / picture.width).toBeCloseTo(height / width, 0);
    }
    expect(await tenant.render(asset, 'w=600&h=20000')).toMatchObject(refusal(400, /past the limit/));
  });
});

describeWithSamples('a file', () => {
  it.each([
    ['face-region-name.jpg', 'Tiberius', {}],
    ['json-escapes.json', 'Kraków platypus', {}],
    ['xlsx-dates.xlsx', '2024-03-17', {}],
    ['vertical-japanese.pdf', '喫茶店', {}],
    ['white-logo.png', 'Harlequin', { auto_tag: true }],
    ['latin-in-cjk.txt', 'iPhone', {}],
    ['chinese-variants.txt', '图书馆', {}],
    ['persian-letters.txt', 'کتاب علی', {}],
    ['soft-hyphen.html', 'Haftpflichtversicherung', {}],
    ['hyphen-or-not.txt', 'wifi', {}],
    ['plurals.txt', 'puppies boxes churches', {}],
  ])('%s is found by %s', async (name, query, config) => {
    await store(name, config);
    expect(await tenant.find(query)).toEqual([name]);
  });

  it('is found by a quoted phrase only if it has the words in a row, in both modes', async () => {
    await Promise.all([store('quoted-phrase/phrase.txt'), store('quoted-phrase/apart.txt')]);
    for (const mode of ['standard', 'ai'])
      expect(await tenant.find('"red pepper"', { mode })).toEqual([expect.stringMatching(/phrase\.txt$/)]);
  });

  it.each([
    ['xlsx-dates.xlsx', /2024-03-17\s+17\.5%$/, {}],
    ['html-no-charset.html', /Le café de la gare est fermé à Noël\./, {}],
    ['shifted-text-layer.pdf', /^[ -~\n]*grinder[ -~\n]*$/, { auto_tag: true }],
  ])('%s has the text %s', async (name, text, config) => expect((await store(name, config)).ai.text).toMatch(text));
});

describeWithSamples('a URL', () => {
  async function fetched(listener) {
    const server = await localServer(listener);
    const { body } = await tenant.post('/v1/assets', {
      url: `${server.url}/start`,
      config: { vectorize: false, auto_tag: false, auto_summarize: false },
    });
    return tenant.settled(body.id).finally(server.close);
  }

  it('that answers gzipped gives the file', async () =>
    expect(
      await fetched((_, answer) =>
        answer.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(moreCaseFile('url-gzip.jpg'))),
      ),
    ).toMatchObject({ mimeType: 'image/jpeg', width: 320, height: 240 }));

  it('is refused if it unpacks past the limit', async () =>
    expect(
      await fetched((_, answer) =>
        answer.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(41 * 1024 ** 2))),
      ),
    ).toMatchObject({
      status: 'failed',
      stages: { fetch: { reason: expect.stringContaining('larger than the limit') } },
    }));

  it('is read in the charset of its header', async () => {
    const type = { 'content-type': 'text/html; charset=koi8-r' };
    const { ai } = await fetched((_, answer) => answer.writeHead(200, type).end(moreCaseFile('url-charset.html')));
    expect(ai.text).toContain('Библиотека закрыта по понедельникам.');
  });

  it('is followed to a name in raw UTF-8, and keeps one', async () => {
    const raw = (text) => Buffer.from(text).toString('latin1');
    const asset = await fetched(({ url }, answer) =>
      url === '/files/%C3%A9t%C3%A9.jpg'
        ? answer
            .writeHead(200, { 'content-disposition': raw('inline; filename="лето.jpg"') })
            .end(moreCaseFile('url-redirect.jpg'))
        : answer.writeHead(url === '/start' ? 302 : 404, { location: raw('/files/été.jpg') }).end(),
    );
    expect(asset).toMatchObject({ status: 'completed', mimeType: 'image/jpeg', originalName: 'лето.jpg' });
  });
});

describeWithSamples('a file that an earlier version has read', () => {
  it('gets its new results from admin reprocess, at URLs whose renders were cached', async () => {
    const name = `reprocessed ${tenant.connection.orgId}`;
    tenant = await stack.tenant('organization', name);
    const [photo, dated, page] = [
      await store('adobe-rgb-camera.jpg'),
      await store('local-month.jpg'),
      await store('pdf-comment.pdf'),
    ];
    const { orgId } = tenant.connection;
    await stack.query(sql`
      WITH stages AS (UPDATE asset_stage SET version = version - 1 WHERE asset_id = ANY (${[photo.id, dated.id, page.id]}) AND version > 1),
        texts AS (UPDATE asset_text SET pages = '{}' WHERE tenant_id = ${orgId})
      UPDATE asset SET capture_local_time = NULL, capture_offset = NULL, drawing_version = NULL,
        picture = picture - 'needs' - 'colourSpace' || '{"proxies": []}' WHERE tenant_id = ${orgId}`);
    const tagOf = async () => (await tenant.render(page, 'w=100')).headers.get('etag');
    const before = await tagOf();
    expect(await patchesOf(tenant, photo)).toEqual(closeTo([188, 44, 44, 107, 179, 80], 7));

    await stack.admin('reprocess', '--org', name);
    await stack.idle(tenant);
    await eventually(async () =>
      expect([await patchesOf(tenant, photo), (await tagOf()) === before]).toEqual([truePatches, false]),
    );
    const { body } = await tenant.post('/v1/search', { filters: { type: 'image' }, facets: [{ field: 'months' }] });
    expect([body.facets.months.map(({ value }) => value), await tenant.find('drainpipe')]).toEqual([
      expect.arrayContaining(['2024-01']),
      ['pdf-comment.pdf'],
    ]);
  });
});
