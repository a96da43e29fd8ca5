import { fc } from '../../../../test/support/properties.js';
import { afterCursor, encodeCursor } from './ordering.js';

it('takes back the name in a cursor as a parameter, whatever it holds', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.uuid(), (name, id) => {
      const parameters = [];
      afterCursor(encodeCursor('name-asc', name, id), 'name-asc').compile(parameters);
      expect(parameters).toEqual([name, id]);
    }),
  );
});

it('refuses a cursor that it did not make, or made for another order', () => {
  const id = crypto.randomUUID();
  fc.assert(fc.property(fc.string(), (text) => expect(() => afterCursor(text, 'added-asc')).toThrow(/nextCursor/)));
  expect(() => afterCursor(encodeCursor('added-asc', 'soon', id), 'added-asc')).toThrow(/nextCursor/);
  expect(() => afterCursor(encodeCursor('name-asc', 'a', id), 'added-asc')).toThrow(/made for sort=name-asc/);
});
