import { textOf } from '../../../../test/support/dialects.js';
import { fc } from '../../../../test/support/properties.js';
import { checkUrl, dialectOf, dialects } from './check.js';

function verdictOn(address) {
  const { host, pathname: path, search } = new URL(address);
  const url = { host, path, query: search.slice(1) };
  const dialect = dialectOf(url);
  return dialect && { dialect, ...checkUrl(dialect, url) };
}

it.each([
  ['https://res.cloudinary.com/demo/image/upload/w_1/v1/a.jpg', 'cloudinary', [], []],
  ['https://res.cloudinary.com/demo/w_1,e_art:zorro/a.jpg', 'cloudinary', ['e_art'], []],
  ['https://m.example.com/image/upload/t_card/a', 'cloudinary', [], [/named transformation card/]],
  ['https://m.example.com/image/private/s--abcdefgh--/a', 'cloudinary', [], [/API secret/]],
  ['https://m.example.com/image/private/w_1/a', 'cloudinary', ['private without a signature'], []],
  ['https://m.example.com/image/upload/a?__cld_token__=x', 'cloudinary', ['__cld_token__'], []],
  ['https://m.example.com/image/upload/a.ico', 'cloudinary', [], [/stored as .ico/]],
  ['https://m.example.com/image/upload/w_1/a.mp4', 'cloudinary', ['.mp4'], []],
  [
    'https://m.example.com/image/upload/e_background_removal/a',
    'cloudinary',
    ['e_background_removal without a signature'],
    [],
  ],
  ['https://a.imgix.net/a.jpg?s=1', 'imgix', [], [/imgixToken/]],
  ['https://m.example.com/a.jpg?w=1&blend=a', 'imgix', ['blend'], []],
  ['https://m.example.com/insecure/rs:fill:1:1/wm:1/plain/https://a.example/a', 'imgproxy', ['wm'], [/a source/]],
])('judges %s', (address, dialect, refused, needs) =>
  expect(verdictOn(address)).toEqual({ dialect, refused, needs: needs.map((need) => expect.stringMatching(need)) }),
);

it("takes a site's other URLs for no dialect", () =>
  expect(
    ['/', '/blog/my_post/a.html', '/app.js?v=2', '/?s=shoes', '/search?q=shoes'].map((path) =>
      verdictOn(`https://a.example${path}`),
    ),
  ).toEqual(Array(5).fill(undefined)));

it('has a verdict on any URL', () => {
  const path = textOf('/ / image/upload/ video/upload/ s--abcdefgh--/ w_1 t_ , % plain/ rs: . @ v1'.split(' '), 12);
  fc.assert(
    fc.property(fc.constantFrom(...dialects), path, textOf(['w=', '1', '&', 's=', '%']), (dialect, rest, query) => {
      expect(checkUrl(dialect, { host: '', path: `/${rest}`, query }).refused).toBeInstanceOf(Array);
    }),
    { numRuns: 2000 },
  );
});
