import cloudinary from 'cloudinary';
import { refusedIn } from '../../../../../test/support/dialects.js';
import { fc } from '../../../../../test/support/properties.js';
import { cloudinarySignatures } from '../signatures.js';
import { parseAddress, withoutHostForms } from './address.js';

it.each([
  ['image/upload/a.jpg', { steps: [], publicId: 'a', extension: 'jpg' }],
  ['image/upload/w_1%2Ch_2/f_auto/v12/x_files/a.JPG', { steps: ['w_1%2Ch_2', 'f_auto'], publicId: 'x_files/a' }],
  ['image/upload/w_1/my_folder/j.smith', { steps: ['w_1'], publicId: 'my_folder/j.smith', extension: undefined }],
  ['image/upload/zz_1/v1/a', { steps: ['zz_1'], publicId: 'a' }],
  ['image/upload/w_100', { steps: [], publicId: 'w_100' }],
  ['raw/private/v1/c_notes/a.txt', { resourceType: 'raw', type: 'private', publicId: 'c_notes/a.txt' }],
  ['images/w_1/shop/a/red-shoe.png', { steps: ['w_1'], publicId: 'shop/a', extension: 'png' }],
  ['image/fetch/w_1/https:/example.com/a.jpg%3Fv=2', { steps: ['w_1'], fetched: 'https://example.com/a.jpg?v=2' }],
  ['image/upload/../a', { publicId: undefined }],
])('reads %s', (path, address) => expect(parseAddress(path)).toMatchObject(address));

it('refuses another delivery type by its name', () =>
  expect(refusedIn(() => parseAddress('image/youtube/abc.jpg'))).toEqual(['image/youtube']));

it.each(['image/upload/w_1/a', 'old-cloud/image/upload/w_1/a', 'w_1/a'])('reads %s on a host of its own', (path) =>
  expect(withoutHostForms(path)).toBe('image/upload/w_1/a'),
);

const isSigned = ({ signature }, secret) =>
  signature.covers.some((text) => cloudinarySignatures(text, secret).includes(signature.given));
const signedPath = (publicId, options) =>
  new URL(
    cloudinary.v2.url(publicId, { cloud_name: 'c', api_secret: 's', sign_url: true, urlAnalytics: false, ...options }),
  ).pathname.slice('/c/'.length);

it('reads any URL that the SDK signs as it was meant, and with its signature', () => {
  const word = fc.constantFrom('a', 'w_1', 'v2x', 'é 猫', 'a,b', "it's (1)", 'a+b&c', 'x.y-z', '50%25');
  const options = fc.record(
    {
      format: fc.constantFrom('jpg', 'webp'),
      version: fc.integer({ min: 1 }),
      long_url_signature: fc.boolean(),
      signature_algorithm: fc.constantFrom('sha1', 'sha256'),
      transformation: fc.subarray([
        { width: 10, crop: 'fill' },
        { overlay: { font_family: 'Arial', font_size: 9, text: 'a, b/c é' } },
      ]),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 3 }), options, (words, given) => {
      const address = parseAddress(signedPath(words.join('/'), structuredClone(given)));
      expect(address).toMatchObject({ publicId: words.join('/').replaceAll('%25', '%'), extension: given.format });
      expect(address.steps).toHaveLength(given.transformation?.length ?? 0);
      expect([isSigned(address, 's'), isSigned(address, 't')]).toEqual([true, false]);
    }),
  );
});

it('does not let an escaped slash hide a signed step in the one before it', () => {
  const path = signedPath('a', { transformation: [{ default_image: 'x' }, { effect: 'blur:900' }] });
  expect([path, path.replace('/e_blur', '%2Fe_blur')].map((sent) => isSigned(parseAddress(sent), 's'))).toEqual([
    true,
    false,
  ]);
});
