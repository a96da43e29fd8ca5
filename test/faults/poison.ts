// Loaded into a stack's programs through NODE_OPTIONS. It stands for a decoder that a file crashes or hangs.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';

if (isMainThread && process.env.SAFELIGHT_QUEUES?.includes('ingest') && process.argv[1].endsWith('worker/main.js')) {
  const { Proxies } = await import('../../libs/features/ingest/stages/proxies.js');
  const { run } = Proxies.prototype;
  Proxies.prototype.run = async function (context) {
    const name = existsSync(process.env.TEST_CURE) ? '' : context.asset.originalName;
    if (name === 'hangs') await new Promise(() => {});
    // Long enough for the bystander to be running when its worker dies.
    if (name) await sleep(name === 'crashes' ? 1000 : 3000);
    if (name === 'crashes') process.kill(process.pid, 'SIGKILL');
    return run.call(this, context);
  };
}
