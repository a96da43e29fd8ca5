import { BadInput } from '#platform';
import { fc } from '../../../test/support/properties.js';
import { readFormFields } from './form-fields.js';

it('reads the same tags as JSON, joined by commas and as repeated parts', () => {
  const tag = fc
    .string({ unit: 'grapheme', minLength: 1 })
    .filter((text) => text === text.trim() && !/[,[]/.test(text));
  fc.assert(
    fc.property(fc.uniqueArray(tag, { minLength: 1 }), (tags) => {
      for (const values of [[JSON.stringify(tags)], [tags.join(' , ')], tags]) {
        expect(readFormFields(values.map((value) => ['tags', value])).tags).toEqual(tags);
      }
    }),
  );
});

it('reads any part, or refuses it by name', () => {
  fc.assert(
    fc.property(
      fc.constantFrom('tags', 'metadata', 'config', 'originalName'),
      fc.oneof(fc.json(), fc.string({ unit: 'binary' })),
      (name, value) => {
        try {
          readFormFields([[name, value]]);
        } catch (error) {
          expect(error).toBeInstanceOf(BadInput);
          expect(error.message.startsWith(name)).toBe(true);
        }
      },
    ),
  );
});
