import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { scanWithClamd } from '#ingest/worker';
import { freePort } from '#local-stack';
import { containerOf, renderChart } from '../support/chart.js';
import { clamAvProgram, eicar, eicarSignature } from '../support/clamd.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';

let folder, pod, mirror, asked;
beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'safelight-clamav-'));
  for (const name of ['bin', 'data', 'shipped', 'tmp', 'signatures']) mkdirSync(join(folder, name));
  symlinkSync(clamAvProgram('usr/sbin/clamd'), join(folder, 'bin/clamd'));
  symlinkSync(clamAvProgram('usr/bin/freshclam'), join(folder, 'bin/freshclam'));
  asked = [];
  mirror = await localServer(({ url }, response) => asked.push(url) && response.writeHead(404).end());
});
afterEach(() => {
  process.kill(-pod.pid, 'SIGKILL');
  mirror.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** Runs the chart's command on a real clamd and freshclam, with folders in place of the pod's volumes. */
async function startPod(signatures) {
  const { command, env } = containerOf((await renderChart({ clamav: { signatures } }))['StatefulSet/safelight-clamav']);
  const port = await freePort();
  pod = spawn(command[0], command.slice(1), {
    detached: true,
    env: {
      ...Object.fromEntries(env.map(({ name, value }) => [name, value.replace(/^\//, `${folder}/`)])),
      PATH: `${folder}/bin:${process.env.PATH}`,
      ...{ DATA: `${folder}/data`, SHIPPED: `${folder}/shipped`, TMPDIR: `${folder}/tmp`, CVD_CERTS_DIR: folder },
      ...{ ADDRESS: '127.0.0.1', PORT: String(port) },
    },
  });
  pod.output = '';
  for (const stream of [pod.stdout, pod.stderr]) stream.on('data', (text) => (pod.output += text));
  return () => eventually(() => scanWithClamd(`tcp://127.0.0.1:${port}`, Readable.from([eicar])), 60);
}

it("scans with its image's signatures when the mirror has none to give", async () => {
  writeFileSync(join(folder, 'shipped/test.hdb'), eicarSignature);
  const scan = await startPod({ mirror: mirror.url });
  expect((await scan()).malware).toMatch(/Eicar/);
  await eventually(() => expect(asked.join()).toMatch(/daily\.c[lv]d/));
});

it('waits for a volume of signatures, and says so, in place of crashing', async () => {
  const scan = await startPod({ existingClaim: 'ours', mirror: mirror.url });
  await eventually(() => expect(pod.output).toContain('Waiting for signatures'));
  writeFileSync(join(folder, 'signatures/test.hdb'), eicarSignature);
  expect((await scan()).malware).toMatch(/Eicar/);
  expect(asked).toEqual([]);
});
