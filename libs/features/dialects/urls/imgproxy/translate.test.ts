import { generateImageUrl } from '@imgproxy/imgproxy-node';
import { awkwardNumbers, fuzzUrls, passesIn, refusedIn, sizeIn, textOf } from '../../../../../test/support/dialects.js';
import { fc } from '../../../../../test/support/properties.js';
import { isImgproxySignature } from '../signatures.js';
import { parseImgproxyAddress } from './address.js';
import { translateImgproxy } from './translate.js';

const read = (options) => translateImgproxy(parseImgproxyAddress(`insecure/${options}/plain/a.jpg`));

// The sizes are those that imgproxy 4.0.12 gives.
it.each(
  Object.entries({
    'rs:fit:100:100': '100x50',
    'rs:fill:100:100': '100x100',
    'rs:fill:2000:2000': '1000x500',
    'rs:fill-down:2000:2000': '500x500',
    'rs:force:100:0': '100x500',
    'rs:auto:100:50': '100x50',
    'rs:auto:50:100': '50x25',
    'w:2000/el:1': '2000x1000',
    'w:400/dpr:4': '1000x500',
    'w:100/z:2:1': '200x50',
    'w:100/mh:200': '100x200',
    's:2000:2000/ex:1': '2000x2000',
    's:2000:2000/exar:1': '1000x1000',
    'c:0.5:100/w:50': '50x10',
    'w:100/pd:1:2:3/dpr:2': '208x108',
    'rot:90/w:50': '50x100',
  }),
)('makes a picture of 1000x500 with %s %s', (options, size) => expect(sizeIn(read(options))).toBe(size));

it.each([
  ['c:100:101', { left: 450, top: 200 }],
  ['c:100:100:soea:15:0.1', { left: 885, top: 350 }],
  ['g:fp:0.25:1/c:100:100', { left: 200, top: 400 }],
  ['c:9:9:nowe/c:100:100', { left: 0, top: 0 }],
])('crops %s at %j', (options, place) => expect(passesIn(read(options))[0].region).toMatchObject(place));

it('refuses by name what it cannot do', () =>
  expect(refusedIn(() => read('pr:thumb/wm:1/mb:1000/g:obj:face/f:jxl/ar:0/w:a'))).toEqual(
    'pr wm mb g:obj format:jxl ar:0 w'.split(' '),
  ));

it('reads any URL that the builder signs as it was meant, and with its signature', () => {
  const secrets = { key: 'ab'.repeat(32), salt: 'cd'.repeat(32) };
  const source = textOf(['a', '/b', '.jpg', '@2x', '?v=1&w=2', '%20', 'é']).map((rest) => `https://a.example/${rest}`);
  fc.assert(
    fc.property(
      source,
      fc.constantFrom('base64', 'plain'),
      fc.integer({ min: 1, max: 999 }),
      (value, displayAs, width) => {
        // The builder leaves it to its caller to escape a plain address.
        const url = { value: displayAs === 'plain' ? encodeURIComponent(value) : value, displayAs };
        const built = generateImageUrl({ endpoint: 'https://b.example', url, options: { width }, ...secrets });
        const { signature, ...address } = parseImgproxyAddress(new URL(built).pathname.slice(1));
        expect(address).toMatchObject({ source: value, options: [['w', String(width)]] });
        const holds = (covered) => isImgproxySignature(signature.given, covered, secrets.key, secrets.salt);
        expect([holds(signature.covers), holds(`/q:1${signature.covers}`)]).toEqual([true, false]);
        expect(isImgproxySignature(signature.given.slice(0, 8), signature.covers, secrets.key, secrets.salt)).toBe(
          false,
        );
      },
    ),
  );
});

it('gives any options a size or a refusal', () => {
  const names =
    'rs:fill rs:fill-down rs:force rs:auto s w h mw mh z dpr el ex exar g:fp g:soea c t pd rot bl pix fq:jpg';
  const values = fc.array(textOf(awkwardNumbers, 1), { minLength: 1, maxLength: 3 });
  const option = fc.tuple(fc.constantFrom(...names.split(' ')), values).map((parts) => parts.flat().join(':'));
  fuzzUrls(fc.array(option, { minLength: 1, maxLength: 3 }), (options) => read(options.join('/')));
});
