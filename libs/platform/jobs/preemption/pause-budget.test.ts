import { fc } from '../../../../test/support/properties.js';
import { maxPauseMs, PauseBudget, refillRate } from './pause-budget.js';

it('pauses bulk work until the last express job has ended', () => {
  const budget = new PauseBudget();
  expect(budget.note(1, 5000, 1000)).toBe(6000);
  expect(budget.note(2, 5000, 2000)).toBe(7000);
  expect(budget.note(2, 0, 3000)).toBe(6000);
  expect(budget.note(1, 0, 3500)).toBe(3500);
});

it('leaves bulk work its share, whatever express jobs come', () => {
  const notes = fc.array(fc.tuple(fc.nat(3), fc.nat(8000), fc.nat(4000)), { minLength: 30, maxLength: 100 });
  fc.assert(
    fc.property(notes, (sequence) => {
      const budget = new PauseBudget();
      let [now, paused] = [0, 0];
      for (const [job, ms, gap] of sequence) {
        paused += Math.min(gap, budget.note(job, ms, now) - now);
        now += gap;
      }
      expect(paused).toBeLessThanOrEqual(maxPauseMs + (now - paused) * refillRate + 1e-6);
    }),
  );
});
