import { fc } from '../../../../test/support/properties.js';
import { AccessChanges } from './access-changes.js';

const id = fc.constantFrom(...'abcdefgh');

it('takes an unknown change for one of every subject, whatever follows it', () => {
  fc.assert(
    fc.property(fc.array(id), fc.array(id), fc.integer({ min: 1, max: 9 }), (before, after, max) => {
      const changes = new AccessChanges(max);
      for (const changed of before) changes.record(changed);
      const { epoch } = changes;
      changes.recordUnknown();
      for (const changed of after) changes.record(changed);
      expect([changes.affect(['z'], epoch), changes.affect(['z'], changes.epoch)]).toEqual([true, false]);
    }),
  );
});

it('misses no change, and reports no other while all of them fit', () => {
  fc.assert(
    fc.property(fc.array(id), fc.array(id), id, fc.integer({ min: 1, max: 9 }), (before, after, subject, max) => {
      const changes = new AccessChanges(max);
      for (const changed of before) changes.record(changed);
      const { epoch } = changes;
      for (const changed of after) changes.record(changed);
      const hasChanged = after.includes(subject);
      expect(changes.affect([subject.toUpperCase()], epoch)).toBe(hasChanged || new Set(after).size > max);
    }),
  );
});
