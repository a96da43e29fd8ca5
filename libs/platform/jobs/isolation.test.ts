import { setImmediate as tick } from 'node:timers/promises';
import { fc } from '../../../test/support/properties.js';
import { Isolation } from './isolation.js';

it('runs every job, and a suspect with no other', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.boolean(), fc.nat(3), fc.boolean())), async (jobs) => {
      const [isolation, running, ran] = [new Isolation(), new Set(), []];
      const all = jobs.map((job) =>
        isolation[job[0] ? 'alone' : 'together'](async () => {
          running.add(job);
          ran.push(running.size === 1 || [...running].every(([suspect]) => !suspect));
          for (let step = 0; step < job[1]; step++) await tick();
          running.delete(job);
          if (job[2]) throw new Error('failed');
        }),
      );
      await Promise.allSettled(all);
      expect(ran).toEqual(jobs.map(() => true));
    }),
  ));

it('lets no job that never ends hold up the others, whether it is a suspect or not', async () => {
  const isolation = new Isolation(10);
  const never = () => new Promise(() => undefined);
  const began = Promise.withResolvers();
  void isolation.together(never);
  void isolation.alone(() => never(began.resolve()));
  await began.promise;
  expect(await isolation.together(async () => 'ran')).toBe('ran');
});
