import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { encodePath, faultOfPath } from '#assets';
import { fc } from '../../../test/support/properties.js';
import { locate } from './location.js';
import { parseListing } from './readers/bucket-reader.js';
import { FolderReader } from './readers/folder-reader.js';
import { fileIn } from './readers/http-file.js';
import { isUnder } from './readers/web-reader.js';
import { sourceAt } from './source.js';

const pieces = ['a', 'b', '.', '..', '/', '%2e', '%2f', '%5c', '%25', ';', ' ', '+', '\uff0e', 'e\u0301', '?', '#'];
const names = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''));

it('asks a web server for nothing that lies outside of the prefix, however often the server decodes it', () => {
  const base = new URL('https://example.com/img/');
  fc.assert(
    fc.property(names, (name) => {
      const url = new URL(base.href + encodePath(name));
      fc.pre(!faultOfPath(name) && isUnder(base, url));
      for (let seen = url.pathname, times = 0; times < 3; times++) {
        seen = unescape(seen).replaceAll('\\', '/');
        expect(new URL(seen.replace(/;[^/]*/g, ''), base).pathname).toMatch(/^\/img\//);
      }
    }),
    { numRuns: 2000 },
  );
});

it('finds the source whose folder is nearest', () => {
  const sources = ['', 'caf\u00e9', 'caf\u00e9/old'].map((folder) => ({ folder }));
  const found = ['a.jpg', 'caf\u00e9s/a', 'cafe\u0301/e\u0301', 'caf\u00e9/old/b/c'].map((path) =>
    sourceAt(sources, path),
  );
  expect(found.map(({ source, key }) => [source.folder, key])).toEqual([
    ['', 'a.jpg'],
    ['', 'caf\u00e9s/a'],
    ['caf\u00e9', 'e\u0301'],
    ['caf\u00e9/old', 'b/c'],
  ]);
});

it("keeps a web server's password only for that server", () => {
  const { location, credentials } = locate({ url: 'https://ann:p%40ss@example.com/img' });
  expect([location.url, credentials]).toEqual(['https://example.com/img/', { name: 'ann', secret: 'p@ss' }]);
  expect(
    ['https://example.com/b', 'https://example.org/img'].map((url) => locate({ url }, location).credentials),
  ).toEqual([undefined, null]);
});

describe('a listing', () => {
  const listing = (keys, more = '') =>
    `<?xml version="1.0"?><ListBucketResult>${more}<IsTruncated>false</IsTruncated>${keys.map((key) => `<Contents><Key>${key}</Key><ETag>&#34;0e12&quot;</ETag><Size>5</Size></Contents>`).join('')}</ListBucketResult>`;

  it('gives each key as it is, whether the store encodes it as a form or as XML', () =>
    fc.assert(
      fc.property(fc.oneof(names, fc.string({ minLength: 1 }), fc.constantFrom('007', 'true', '1e3')), (key) => {
        fc.pre(!key.endsWith('/'));
        const asForm = listing([encodeURIComponent(key).replaceAll('%20', '+')], '<EncodingType>url</EncodingType>');
        const asXml = listing([key.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')]);
        for (const xml of [asForm, asXml]) expect(parseListing(xml, '').files).toEqual([{ key, tag: '0e12', size: 5 }]);
      }),
    ));

  it('has only what lies under the prefix', () =>
    expect(parseListing(listing(['a/b', 'a/c/', 'ab']), 'a/').files).toMatchObject([{ key: 'b' }]));

  it('is refused if it is cut short', () => {
    const whole = listing(['a', 'b']);
    for (const xml of [
      whole.replace('false', 'true'),
      whole.slice(0, whole.lastIndexOf('<Contents>')),
      whole.slice(0, -30),
      '',
    ])
      expect(() => parseListing(xml, '')).toThrow(/listing of a bucket/);
  });
});

it('gives a range from a server that ignores it', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.uint8Array(), { minLength: 1 }),
      fc.nat(40),
      fc.nat(40),
      async (parts, start, more) => {
        const body = parts.map((part) => Buffer.from(part));
        const file = fileIn({ status: 200, headers: {}, body }, undefined, { start, end: start + more });
        expect(Buffer.concat(await Array.fromAsync(file.body))).toEqual(
          Buffer.concat(body).subarray(start, start + more + 1),
        );
      },
    ),
  ));

describe('a local folder', () => {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'safelight-folder-')));
  afterAll(() => rmSync(top, { recursive: true }));
  function folderOf(name, files) {
    for (const file of files) {
      mkdirSync(dirname(join(top, name, file)), { recursive: true });
      writeFileSync(join(top, name, file), file);
    }
    return new FolderReader(join(top, name));
  }

  it("is listed in pages, in the order of its keys' bytes", async () => {
    const files = Array.from(
      { length: 2100 },
      (_, at) => `${['a', 'a-b', 'a/b', 'é', '\u{1f600}', '\uff21'][at % 6]}/${at}`,
    ).concat('a.jpg');
    const reader = folderOf('many', files);
    const listed = [];
    for (let page = { cursor: '' }; page.cursor !== undefined;) {
      page = await reader.list(page.cursor);
      listed.push(...page.files.map(({ key }) => key));
    }
    expect(listed).toEqual(files.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))));
  });

  it('gives nothing that is hidden or outside of it', async () => {
    const reader = folderOf('photos', ['a.jpg', '.ssh/key', 'Thumbs.db', '../photos-private/b.jpg']);
    for (const [name, target] of Object.entries({
      'same.jpg': 'a.jpg',
      'out.jpg': '../photos-private/b.jpg',
      up: '..',
      key: '.ssh/key',
    }))
      symlinkSync(target, join(top, 'photos', name));
    expect((await reader.list()).files.flatMap(({ key, fault }) => (fault ? [] : key))).toEqual(['a.jpg', 'same.jpg']);
    for (const key of ['.ssh/key', 'key', 'out.jpg', 'up/photos-private/b.jpg', 'none.jpg'])
      expect(await reader.read(key)).toBeUndefined();
  });

  it('is down, and has lost no file, while its disk is away', async () => {
    mkdirSync(join(top, 'mount'));
    for (const name of ['mount', 'gone'])
      await expect(new FolderReader(join(top, name)).read('a.jpg')).rejects.toThrow(/unavailable/);
  });
});
