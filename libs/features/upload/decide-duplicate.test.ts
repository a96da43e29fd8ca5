import { assetStatuses } from '#assets';
import { fc } from '../../../test/support/properties.js';
import { decideDuplicate } from './decide-duplicate.js';

const upload = (more = {}) => ({ owner: 'ann', hasId: false, deduplicate: true, byUser: false, ...more });
const usual = { status: 'completed', mimeType: 'image/jpeg', deliverable: true, isTrashed: false, isExpired: false };
const anns = (more = {}) => ({ ...usual, id: 'anns', userId: 'ann', ...more });
const bobs = (more = {}) => ({ ...usual, id: 'bobs', userId: 'bob', ...more });
const unchecked = { status: 'queued', deliverable: false };

it.each([
  ['nobody has the bytes', {}, [], 'new'],
  ['the owner has them', {}, [bobs(), anns()], 'answer anns'],
  ['its id is given out', { hasId: true }, [bobs(), anns()], 'share anns everything'],
  ['it wants a new asset', { deduplicate: false }, [anns()], 'share anns findings'],
  ['another owner has them', {}, [bobs()], 'share bobs findings'],
  ["it is matched only with its owner's", { byUser: true }, [bobs()], 'new'],
  ['their asset is in a source', {}, [anns({ isFromSource: true })], 'new'],
  ['their asset failed', {}, [anns({ status: 'failed' })], 'new'],
  ['their asset is trashed', {}, [anns({ isTrashed: true })], 'new'],
  ['their asset has expired', {}, [anns({ isExpired: true })], 'new'],
  ['only the other owner can still use them', {}, [anns({ isTrashed: true }), bobs()], 'share bobs findings'],
  ['their asset is about to fail for its name', { typeByClaim: 'text/plain' }, [anns(unchecked)], 'new'],
  ['their asset is still being checked', {}, [anns(unchecked)], 'answer anns'],
  ["the owner's asset is blocked", {}, [anns({ status: 'rejected' })], 'answer anns'],
  ['it is blocked and trashed', {}, [anns({ status: 'rejected', isTrashed: true })], 'share anns findings'],
  ["another owner's is blocked", { byUser: true }, [bobs({ status: 'infected' })], 'share bobs findings'],
  ['another owner has trashed a held one', {}, [bobs({ status: 'pending_moderation', isTrashed: true })], 'new'],
  [
    'one is held and one rejected',
    { hasId: true },
    [anns({ status: 'pending_moderation' }), bobs({ status: 'rejected' })],
    'share bobs findings',
  ],
])('where %s', (_, more, known, expected) =>
  expect(Object.values(decideDuplicate(upload(more), known)).join(' ')).toBe(expected),
);

it("never answers with another owner's asset, or passes on what that owner wrote", () => {
  const flag = fc.boolean();
  const asset = fc.record({
    userId: fc.constantFrom('ann', 'bob'),
    status: fc.constantFrom(...assetStatuses),
    isTrashed: flag,
    isExpired: flag,
  });
  fc.assert(
    fc.property(fc.record({ hasId: flag, deduplicate: flag, byUser: flag }), fc.array(asset), (more, given) => {
      const known = given.map((columns, id) => ({ ...usual, ...columns, id: String(id) }));
      const { action, originalId, inherits } = decideDuplicate(upload(more), known);
      fc.pre(action === 'answer' || inherits === 'everything');
      expect(known[originalId]).toMatchObject({ userId: 'ann', isTrashed: false, isExpired: false });
    }),
  );
});
