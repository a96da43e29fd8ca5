import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { answers } from '#local-stack';
import { startClamd } from '../../support/clamd.js';
import { eventually } from '../../support/eventually.js';
import { jpeg } from '../../support/pictures.js';
import { Stack } from '../../support/stack.js';
import { audit } from './audit.js';
import { faultNames, inject } from './faults.js';
import { startOperator } from './operator.js';
import { probe } from './probes.js';
import { Traffic } from './traffic.js';

function seeded(seed: string) {
  let count = 0;
  return () => hash('sha256', `${seed}/${count++}`, 'buffer').readUInt32BE() / 2 ** 32;
}

/** Rounds of every named fault, in seeded order and under load, with an audit after each round. */
export async function runChaos({
  seed = '1',
  faults = 0,
  uploads = 0,
  names = faultNames,
  report = (line: string): unknown => line,
}) {
  const [stack, random] = [new Stack(), seeded(seed)];
  let clamd = await startClamd();
  let operator: Awaited<ReturnType<typeof startOperator>>, traffic: Traffic;
  try {
    await stack.start({ env: { SAFELIGHT_CLAMD_URL: clamd.url, SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1' } });
    if (names.some((name) => name.endsWith('operator'))) operator = await startOperator(stack);
    traffic = new Traffic(
      [await stack.tenant(), await stack.tenant(), await stack.tenant()],
      seeded(`${seed}/traffic`),
    );
    const asset = await traffic.tenants[0].upload(await jpeg());
    await traffic.subscribe();
    const pidOf = (name: string) =>
      name === 'clamd' ? clamd.pid : name === 'operator' ? operator.pid() : stack.pidOf(name);

    async function suffer(name: string) {
      const [kind, target] = name.split(' ');
      await sleep(1500 * random());
      const pid = pidOf(target);
      const end = await inject(kind, target, pid, stack);
      if (end) await Promise.all([probe(traffic, asset, target, kind === 'fill'), sleep(4000 * random())]).finally(end);
      // clamd is not the stack's to restart.
      if (name === 'kill clamd')
        clamd = await clamd
          .stop()
          .then(() => sleep(2000))
          .then(() => startClamd(clamd.port));
      await eventually(async () => {
        assert.ok(kind !== 'kill' || pidOf(target) !== pid, `${target} has not been restarted`);
        for (const program of ['core', 'embedding'])
          assert.ok(
            await answers(`http://127.0.0.1:${stack.data.read('ports.json')[program]}/readyz`),
            `${program} is not ready`,
          );
        await probe(traffic, asset);
      }, 120);
      if (/operator|valkey/.test(target)) await operator?.check();
    }

    let injected = 0;
    do {
      const audited = traffic.uploads.length;
      traffic.start();
      for (const [, name] of names.map((name) => [random(), name] as const).sort(([a], [b]) => a - b)) {
        report(`${++injected}: ${name}, after ${traffic.uploads.length} uploads`);
        await suffer(name);
      }
      await traffic.stop();
      report('audit');
      await audit(stack, traffic, traffic.uploads.slice(audited));
    } while (injected < faults || traffic.uploads.length < uploads);
    // A later fault must not have undone an earlier promise.
    if (injected > names.length) await audit(stack, traffic, traffic.uploads);

    return {
      faults: injected,
      uploads: traffic.uploads.length,
      deleted: traffic.uploads.filter(({ deleted }) => deleted).length,
      ...traffic.counts,
    };
  } catch (error) {
    report(`The logs are kept in ${stack.keepLogs()}`);
    throw error;
  } finally {
    await traffic?.stop();
    traffic?.close();
    await Promise.all([operator?.stop(), clamd.stop()]);
    await stack.destroy();
  }
}

if (import.meta.main) {
  process.env.TEST_WAIT_SECONDS ??= '240';
  const option = (value: string) => ({ type: 'string', default: value }) as const;
  const { values } = parseArgs({
    options: { seed: option('1'), faults: option('200'), uploads: option('5000'), only: option('') },
  });
  const names = faultNames.filter((name) => new RegExp(values.only).test(name));
  const report = (line: string) => console.error(`${new Date().toISOString().slice(11, 19)} ${line}`);
  console.log(
    JSON.stringify(
      await runChaos({
        seed: values.seed,
        faults: Number(values.faults),
        uploads: Number(values.uploads),
        names,
        report,
      }),
    ),
  );
  process.exit(0);
}
