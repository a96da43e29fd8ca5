import { fc } from '../../../../test/support/properties.js';
import { sign, verify } from './signature.js';

const text = fc.string({ unit: 'grapheme' });
const pairs = fc.uniqueArray(
  fc.tuple(
    text.filter((key) => key !== 'sig' && key !== 'exp'),
    text,
  ),
  { selector: ([key]) => key },
);
const received = (url) => [...new URL(url, 'http://edge').searchParams];

it('holds through a URL in any order, and for no other key, path or pairs', () => {
  fc.assert(
    fc.property(pairs, fc.tuple(text, text), (given, extra) => {
      const signed = received(sign('key', '/a', given).signedUrl);
      expect(verify(['older', 'key'], '/a', signed.toReversed(), 0)).toBe('valid');
      expect([verify(['other'], '/a', signed, 0), verify(['key'], '/b', signed, 0)]).toEqual(['invalid', 'invalid']);
      expect(verify(['key'], '/a', [...signed, extra], 0)).not.toBe('valid');
    }),
  );
});

it('ends at exp', () => {
  const signed = received(sign('key', '/a', [['exp', '10']]).signedUrl);
  expect([9999, 10_000].map((now) => verify(['key'], '/a', signed, now))).toEqual(['valid', 'expired']);
});
