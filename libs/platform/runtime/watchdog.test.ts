import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../../test/support/eventually.js';
import { Watchdog } from './watchdog.js';

const timing = { overdueMs: 10, silenceMs: 200 };
const failure = () => new Error('frozen');

it('lets a slow call finish while the service answers probes', async () => {
  const watchdog = new Watchdog(() => Promise.reject(new Error('too many clients')), timing);
  expect(await watchdog.guard(() => sleep(500, 'done'), failure)).toBe('done');
});

it('fails calls to a silent service, starts no new ones, and recovers', async () => {
  const thaw = Promise.withResolvers();
  const watchdog = new Watchdog(() => thaw.promise, timing);
  await expect(
    watchdog.guard(() => Promise.race([thaw.promise, sleep(20_000, 0, { ref: false })]), failure),
  ).rejects.toThrow('frozen');
  await expect(watchdog.guard(() => Promise.resolve(), failure)).rejects.toThrow('frozen');
  thaw.resolve();
  expect(await eventually(() => watchdog.guard(() => Promise.resolve('back'), failure))).toBe('back');
});

it('does not take other calls that time out for a sign of life', async () => {
  const never = () => new Promise(() => undefined);
  const watchdog = new Watchdog(never, timing);
  const others = setInterval(
    () => watchdog.guard(() => Promise.reject(new Error('timed out')), failure).catch(() => undefined),
    20,
  );
  await expect(watchdog.guard(never, failure).finally(() => clearInterval(others))).rejects.toThrow('frozen');
});

it('does not take a busy process for a frozen service', async () => {
  const probe = async () => {
    for (let round = 0; round < 15; round++) await sleep(1);
  };
  const watchdog = new Watchdog(probe, timing);
  const busy = setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20), 1);
  expect(await watchdog.guard(() => sleep(500, 'done'), failure).finally(() => clearInterval(busy))).toBe('done');
});
