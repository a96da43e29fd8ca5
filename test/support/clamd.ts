import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createCipheriv, hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { freePort } from '#local-stack';
import { findProgram } from '#toolchain';
import { launcher, unpackDebian } from './debian.js';
import { eventually } from './eventually.js';

/** The standard harmless test file, in two halves so that no scanner takes this source for it. */
export const eicar = Buffer.from(
  ['X5O!P%@AP[4\\PZX54(P^)7CC)7}$EICAR', '-STANDARD-ANTIVIRUS-TEST-FILE!$H+H*'].join(''),
);

export const eicarSignature = `${hash('md5', eicar)}:${eicar.length}:Eicar-Test-Signature\n`;

export const clamAvProgram = (path: string) =>
  findProgram(basename(path)) ?? launcher(unpackDebian('clamav-tools', ['clamav-daemon', 'clamav-freshclam']), path);

/** A real clamd whose one signature is EICAR's. It takes streams of 42 MB, and scans files of 30 MB. */
export async function startClamd(port?: number) {
  port ??= await freePort();
  const program = clamAvProgram('usr/sbin/clamd');
  const folder = mkdtempSync(join(tmpdir(), 'safelight-clamd-'));
  writeFileSync(join(folder, 'test.hdb'), eicarSignature);
  const settings = {
    DatabaseDirectory: folder,
    TemporaryDirectory: folder,
    Foreground: 'yes',
    TCPAddr: '127.0.0.1',
    TCPSocket: port,
    AlertExceedsMax: 'yes',
    StreamMaxLength: '42M',
    MaxFileSize: '30M',
    // As in the chart. With more, clamd cuts a larger entry of an archive short and does not say so.
    MaxScanSize: '30M',
  };
  writeFileSync(
    join(folder, 'conf'),
    Object.entries(settings)
      .map((pair) => `${pair.join(' ')}\n`)
      .join(''),
  );
  const child = spawn(program, ['--config-file', join(folder, 'conf')], {
    stdio: 'ignore',
    env: { ...process.env, CVD_CERTS_DIR: folder },
  });
  await eventually(async () => {
    const socket = connect(port, '127.0.0.1');
    socket.write('zPING\0');
    assert.match(String(await once(socket, 'data')), /PONG/);
  });
  const stop = async () => {
    if (child.signalCode === null && child.kill('SIGKILL')) await once(child, 'exit');
    rmSync(folder, { recursive: true, force: true });
  };
  return { url: `tcp://127.0.0.1:${port}`, port, pid: child.pid, stop };
}

/** Bytes with no pattern, and the same each time. In truly random ones, clamd now and then sees an archive that passes its limits. */
export const harmlessNoise = (length: number) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length));
