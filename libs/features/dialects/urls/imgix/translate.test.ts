import ImgixClient from '@imgix/js-core';
import { awkwardNumbers, fuzzUrls, refusedIn, sizeIn, textOf } from '../../../../../test/support/dialects.js';
import { fc } from '../../../../../test/support/properties.js';
import { imgixSignature } from '../signatures.js';
import { parseImgixAddress } from './address.js';
import { translateImgix } from './translate.js';

const read = (query) => translateImgix(parseImgixAddress('/a.jpg', query).parameters);

it.each(
  Object.entries({
    'w=2000': '2000x1000',
    'w=100&h=100': '100x50',
    'w=0.5': '500x250',
    'w=2000&fit=max': '1000x500',
    'w=2000&h=2000&fit=min': '500x500',
    'w=100&h=100&fit=scale': '100x100',
    'w=100&h=100&fit=fill': '100x100',
    'w=100&h=70&fit=crop&dpr=2': '200x140',
    'w=160&ar=16:9&fit=crop': '160x90',
    'w=160&ar=16:9': '160x80',
    'w=300&fit=crop&max-h=100': '300x100',
    'rect=10,10,200,100&w=50': '50x25',
    'w=100&h=100&fit=crop&pad=10': '100x100',
    'orient=90&w=50': '50x100',
    'w=&utm_source=a&ixlib=js-3': '1000x500',
  }),
)('makes a picture of 1000x500 with %s %s', (query, size) => expect(sizeIn(read(query))).toBe(size));

it.each([
  ['auto=format,compress', { fmt: 'auto', q: '45' }],
  ['auto=format&fm=png', { fmt: 'auto', q: 'auto' }],
  ['w=1&fm=pjpg', { fmt: 'jpeg', q: '75' }],
  ['cs=srgb', {}],
])('gives %s our own parameters', (query, pairs) => expect(Object.fromEntries(read(query).pairs)).toEqual(pairs));

it('refuses by name what would change the picture', () =>
  expect(refusedIn(() => read('txt64=SGk&fit=clamp&auto=enhance&fm=jxr&w=a&rot=0'))).toEqual([
    'txt',
    'fit=clamp',
    'auto=enhance',
    'fm=jxr',
    'w',
  ]));

it('reads any URL that the SDK signs as it was meant, and with its signature', () => {
  const client = new ImgixClient({ domain: 'a.imgix.net', secureURLToken: 'token', includeLibraryParam: false });
  const word = fc.constantFrom('a', 'é 猫', 'a+b', 'a?b#c', 'a&s=1', '(1).png', 'a:b');
  const parameters = fc.dictionary(fc.constantFrom('w', 'dl', 'txt64'), word);
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 3 }), parameters, (words, given) => {
      const { pathname, search } = new URL(client.buildURL(words.join('/'), given));
      const { path, parameters: pairs, signature } = parseImgixAddress(pathname, search.slice(1));
      expect(path).toBe(words.join('/'));
      expect(pairs).toEqual(Object.entries(given).map(([key, value]) => [key.replace('64', ''), value]));
      expect(imgixSignature(signature.covers, 'token')).toBe(signature.given);
    }),
  );
});

it('gives any query a size or a refusal', () => {
  const numeric = 'w h dpr pad ar fp-x fp-z facepad max-w blur px hue corner-radius q'.split(' ');
  const others = [
    ...'clip crop facearea fill fillmax max min scale'.split(' ').map((fit) => `fit=${fit}`),
    ...'faces focalpoint entropy top,left'.split(' ').map((crop) => `fit=crop&crop=${crop}`),
    ...'rect=0,0,1,1 rect=right,0.9,9000,.5 rect=4999,0,9,9 orient=90 flip=hv mask=corners bg=8000'.split(' '),
  ];
  const pair = fc.oneof(
    fc.tuple(fc.constantFrom(...numeric), textOf(awkwardNumbers, 1)).map((parts) => parts.join('=')),
    textOf(others, 1),
  );
  fuzzUrls(fc.array(pair, { maxLength: 6 }), (pairs) => read(pairs.join('&')));
});
