import cloudinary from 'cloudinary';
import { fc } from '../../../../test/support/properties.js';
import { paramsOf, parseContext } from './params.js';
import { isSigned } from './signature.js';

const { utils } = cloudinary.v2;
const word = fc.string({ unit: fc.constantFrom(...'aé=|&, 猫'), minLength: 1, maxLength: 6 });

it('reads a form as JSON would have it', () =>
  expect(
    paramsOf([
      ['a[]', '1'],
      ['a[1]', ['2', '3']],
      ['b', ''],
      ['__proto__', 'x'],
    ]),
  ).toEqual(JSON.parse('{"a": ["1", "2", "3"], "__proto__": "x"}')));

it('reads any context as the SDK wrote it', () =>
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom('alt', 'é', 'a b'), word), (context) => {
      expect(parseContext(utils.encode_context(context))).toEqual({ ...context });
    }),
  ));

it("takes the SDK's signature of any parameters, and of no others", () =>
  fc.assert(
    fc.property(
      fc.dictionary(fc.constantFrom('folder', 'public_id', 'tags'), fc.oneof(word, fc.array(word, { minLength: 1 }))),
      fc.constantFrom('sha1', 'sha256'),
      (params, algorithm) => {
        const signature = utils.api_sign_request({ ...params }, 'secret', algorithm);
        const sent = [
          { ...params, api_key: '1' },
          { ...params, overwrite: 'true' },
        ];
        expect(sent.map((given) => isSigned(given, signature, 'secret'))).toEqual([true, false]);
      },
    ),
  ));

it('does not let a signed value be split into two parameters', () => {
  const signature = utils.api_sign_request({ folder: 'a&overwrite=true' }, 'secret');
  expect(isSigned({ folder: 'a', overwrite: 'true' }, signature, 'secret')).toBe(false);
});
