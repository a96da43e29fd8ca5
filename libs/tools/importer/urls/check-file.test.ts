import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { withFolder } from '#platform';
import { fc } from '../../../../test/support/properties.js';
import { safelight } from '../../../../test/support/stack.js';
import { checkUrlsIn } from './check-file.js';
import { urlsIn } from './find-urls.js';

const withFile = (name, bytes, use) =>
  withFolder((folder) => {
    writeFileSync(join(folder, name), bytes);
    return use(join(folder, name));
  });

const forms = {
  list: (url) => url,
  csv: (url) => `7,"${url}",shoe`,
  json: (url) => `{"src":"${url.replaceAll('/', '\\/')}"}`,
  page: (url) => `<img srcset="${url.replaceAll('&', '&amp;')} 2x">`,
  css: (url) => `background: url(${url});`,
  sitemap: (url) => `<image:loc>${url.replaceAll('&', '&amp;')}</image:loc>`,
  log: (url) => `1.2.3.4 - - [x] "GET ${url.slice(17)} HTTP/1.1" 200 9 "https://site.example/page?w=1" "Agent"`,
  'JSON log': (url) => `{"request_uri":"${url.slice(17)}","referer":"https://site.example/"}`,
  CloudFront: (url) =>
    ['d', 't', 'e', '9', 'ip', 'GET', 'h', url.slice(17).split('?')[0], 200, '-', '-', url.split('?')[1] ?? '-'].join(
      '\t',
    ),
};

it('finds any URL in each kind of line, and no other', () => {
  const path = fc.array(fc.constantFrom('image', 'w_1,h_2', 'rs:fill:1', 'a%20b', 'é.jpg'), { minLength: 1 });
  const query = fc.constantFrom('', 'w=1', 'w=1&auto=format,compress');
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(forms)), path, query, (form, segments, given) => {
      const sent = { path: `/${segments.join('/')}`, query: given };
      expect(urlsIn(form(`https://m.example${sent.path}${given && '?'}${given}`))).toMatchObject([sent]);
    }),
  );
});

const list = [
  'https://res.cloudinary.com/demo/image/upload/w_100/é.jpg',
  'https://res.cloudinary.com/demo/image/upload/t_card/e_art:zorro/b.jpg',
  'https://res.cloudinary.com/demo/image/upload/e_art:hokusai/c.jpg',
  'https://old.imgix.net/a.jpg?w=100',
  'https://example.com/about',
].join('\r\n');

it.each([
  ['a.txt', Buffer.from(`\ufeff${list}`, 'utf16le')],
  ['a.log.gz', gzipSync(list)],
  ['a.csv', `url,hits\n${list.replace(/.+/g, '$&,7')}`],
  ['b.CSV', `hits;url;page\n${list.replace(/.+/g, '7;$&;home')}`],
])('reads %s as it reads plain text', async (name, bytes) =>
  expect(await withFile(name, bytes, checkUrlsIn)).toEqual(await withFile('a.txt', list, checkUrlsIn)),
);

it('says what will be refused, and what to set up, with a status that a script can use', async () => {
  const check = (text) => withFile('a.txt', text, (path) => safelight(['check-urls', path]));
  const { code, stdout } = await check(list);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^cloudinary: 1 of 3 URLs will work.\nimgix: 1 of 1/)]);
  expect(stdout).toMatch(/2 {2}cloudinary: e_art\n.*b\.jpg[^]*1 {2}the named transformation card/);
  expect((await check(list.split('\r\n')[0])).code).toBe(0);
});
