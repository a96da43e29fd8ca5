import { z } from 'zod';
import { fc } from '../../../test/support/properties.js';
import { ignoredFields } from './ignored-fields.js';
import { optional } from './validation.js';

const inner = z.object({ a: z.unknown().optional() }).meta({ id: 'Inner' });
const schema = z.object({
  one: optional(inner),
  many: z.array(inner).nullable(),
  free: z.record(z.string(), z.unknown()),
});

it('names just the fields that parsing drops', () => {
  const object = fc.dictionary(fc.constantFrom('a', 'b', 'constructor'), fc.jsonValue());
  fc.assert(
    fc.property(object, object, object, (one, item, free) => {
      const dropped = (value, path) => Object.keys(value).flatMap((key) => (key === 'a' ? [] : `${path}.${key}`));
      expect(ignoredFields(schema, { one, many: [item], free })).toEqual([
        ...dropped(one, 'one'),
        ...dropped(item, 'many.0'),
      ]);
    }),
  );
});
