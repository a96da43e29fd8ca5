import { fc } from '../../../test/support/properties.js';
import { entryName } from './user-export.js';

it('gives any name one harmless segment, with its extension', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1, size: 'large' }),
    fc.constantFrom('..', 'a/../b', 'é'.repeat(999)),
  );
  fc.assert(
    fc.property(name, fc.constantFrom('', '.jpeg'), (stem, extension) => {
      const [, segment, ...more] = entryName({ id: 'id', originalName: stem + extension }).split(/[/\\]/);
      expect([more, /^\.*$/.test(segment), Buffer.byteLength(segment) <= 255, segment.endsWith(extension)]).toEqual([
        [],
        false,
        true,
        true,
      ]);
    }),
  );
});
