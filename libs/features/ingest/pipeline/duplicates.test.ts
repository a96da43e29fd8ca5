import { inheritedStages } from './duplicates.js';

it('lets the duplicate of an old video get its faces free of charge, if the original asked for them', () => {
  const theirs = { faces: { status: 'skipped', version: 0 } };
  const inherited = (wanted) => inheritedStages({ config: { auto_tag: wanted } }, theirs, 1);
  expect([inherited(true), inherited(false)]).toEqual([{ faces: { status: 'pending', run: 1, payer: null } }, {}]);
});
