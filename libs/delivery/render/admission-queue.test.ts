import { setImmediate as turn } from 'node:timers/promises';
import { fc } from '../../../test/support/properties.js';
import { AdmissionQueue } from './admission-queue.js';

const capacity = { slots: 3, slowSlots: 2, bytes: 15, slowBytes: 10, line: 5, waitMs: 60_000 };

it('never runs more than it may, and ends or sheds every task', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(
        fc.oneof(
          fc.record({ bytes: fc.nat(10), slow: fc.constant(true) }),
          fc.record({ bytes: fc.nat(5), slow: fc.constant(false) }),
        ),
        { maxLength: 20, size: 'max' },
      ),
      async (tasks) => {
        let shed = 0;
        const [admission, running] = [new AdmissionQueue(capacity, () => shed++), new Set<(typeof tasks)[0]>()];
        const results = await Promise.allSettled(
          tasks.map((task) =>
            admission.run(task, async () => {
              const slow = [...running.add(task)].filter((other) => other.slow);
              expect(running.size <= 3 && slow.length <= 2).toBe(true);
              expect([...running].reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(15);
              await turn();
              running.delete(task);
            }),
          ),
        );
        expect(results.filter(({ status }) => status === 'rejected').map(({ reason }) => reason.message)).toEqual(
          Array(shed).fill('The edge is busy'),
        );
        expect(tasks.length - shed).toBeGreaterThanOrEqual(Math.min(tasks.length, 6));
      },
    ),
  );
});

it('lets a quick render pass slow ones that never end', async () => {
  const admission = new AdmissionQueue(capacity, () => undefined);
  const { promise, resolve } = Promise.withResolvers<void>();
  const slow = Array.from({ length: 5 }, () => admission.run({ bytes: 1, slow: true }, () => promise));
  expect(await admission.run({ bytes: 1, slow: false }, async () => 'done')).toBe('done');
  resolve();
  await Promise.all(slow);
});
