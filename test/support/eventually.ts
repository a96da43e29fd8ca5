import { setTimeout as sleep } from 'node:timers/promises';

/** How long a check may go on failing. TEST_WAIT_SECONDS raises it for a slow machine. */
export const waitSeconds = () => Number(process.env.TEST_WAIT_SECONDS ?? 20);

/** The same for jobs that are still under way, which may have a model to load first. */
export const jobSeconds = () => 4 * waitSeconds();

/** Repeats a check until it stops throwing. It asks less often as time passes, to leave the cores to the work. */
export async function eventually<Result>(
  check: () => Promise<Result> | Result,
  limitSeconds = waitSeconds(),
): Promise<Result> {
  for (const began = Date.now(); ; await sleep(Math.min(500, 50 + (Date.now() - began) / 4))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - began > limitSeconds * 1000) throw error;
    }
  }
}
