import { requester, urgency } from '#platform';
import { fc } from '../../../test/support/properties.js';
import { Batcher, inGroups } from './batcher.js';

function recording(size) {
  const batches = [];
  const batcher = new Batcher(size, async (inputs) => {
    batches.push(inputs);
    return inputs.map((input) => input * 10);
  });
  return { batches, batcher };
}

it('joins the inputs that are waiting, and never waits for more', async () => {
  const { batches, batcher } = recording(3);
  expect(await Promise.all([1, 2, 3, 4, 5].map((input) => batcher.run(input)))).toEqual([10, 20, 30, 40, 50]);
  expect(batches).toEqual([
    [1, 2, 3],
    [4, 5],
  ]);
});

it('has parties take turns, so that a long job delays a short one by one batch at most', async () => {
  const { batches, batcher } = recording(2);
  const as = (tenant, inputs) =>
    requester.run({ party: { tenant, member: '' } }, () => inputs.map((input) => batcher.run(input)));
  await Promise.all([...as('book', [1, 2, 3, 4, 5]), ...as('note', [9])]);
  expect(batches.flat()).toEqual([1, 9, 2, 3, 4, 5]);
});

it('runs an urgent input by itself, while bulk work is paused', async () => {
  const { batches, batcher } = recording(3);
  urgency.pauseBulkUntil(Infinity);
  const bulk = urgency.runFor(0, () => Promise.all([batcher.run(1), batcher.run(2)]));
  expect(await batcher.run(3)).toBe(30);
  expect(batches).toEqual([[3]]);
  urgency.pauseBulkUntil(0);
  expect(await bulk).toEqual([10, 20]);
});

it('makes no group too large, and keeps the order', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.nat(50)), fc.integer({ min: 1, max: 4 }), async (items, size) => {
      const results = await inGroups(items, size, async (group) => {
        expect(group.length).toBeLessThanOrEqual(size);
        return group.map((item) => item + 1);
      });
      expect(results).toEqual(items.map((item) => item + 1));
    }),
  ));
