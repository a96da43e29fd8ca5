import { fc } from '../../../../test/support/properties.js';
import { maxGain, reranked } from './reranking.js';

const question = 'how long is the lift pass valid in the valley';

/** The shift of each hit, given its asset and any verdict. */
function shiftsOf(query, rows) {
  const hits = rows.map(([assetId], moment) => ({ assetId, moment, cosine: 0 }));
  const verdicts = rows.flatMap(([, relevance], at) => (relevance === undefined ? [] : { hit: hits[at], relevance }));
  return reranked(query, hits, verdicts, 1).map(({ cosine }) => cosine);
}
const signsOf = (query, rows) => shiftsOf(query, rows).map(Math.sign);

it('lets the unread passages fall with wrong ones, and stay with right ones', () => {
  expect(signsOf(question, [['a', 4], ['b', -5], ['c', -6], ['d']])).toEqual([1, -1, -1, -1]);
  expect(signsOf(question, [['a', 4], ['b', 3], ['c', -6], ['d'], ['c']])).toEqual([1, 1, -1, 0, -1]);
});

it('takes nothing from a topic of a word or two, and counts the words of Chinese', () => {
  expect(signsOf('invoice', [['a', -6], ['b', 1], ['c']])).toEqual([0, 1, 0]);
  expect(signsOf('去里昂的火车几点出发', [['a', -6]])).toEqual([-1]);
});

it('changes nothing without verdicts, and gives a better verdict no less, within a bound', () => {
  expect(shiftsOf(question, [['a'], ['b']])).toEqual([0, 0]);
  const relevance = fc.double({ min: -12, max: 12, noNaN: true });
  fc.assert(
    fc.property(fc.lorem({ maxCount: 12 }), relevance, relevance, (query, one, other) => {
      const [worse, better] = shiftsOf(query, [
        ['a', Math.min(one, other)],
        ['b', Math.max(one, other)],
      ]);
      expect(worse).toBeLessThanOrEqual(better);
      expect(better).toBeLessThanOrEqual(maxGain);
    }),
  );
});
