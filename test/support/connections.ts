import { readFileSync } from 'node:fs';
import { findProgram } from '#toolchain';
import { launcher, unpackDebian } from './debian.js';

/** A command to put before another, which logs each address that it or a descendant connects to, from native code too. */
export function tracingConnections(log: string) {
  const strace = findProgram('strace') ?? launcher(unpackDebian('strace', ['strace']), 'usr/bin/strace');
  // With -D the traced program stays our child, and so gets our signals.
  return [strace, '-D', '-f', '-qq', '--seccomp-bpf', '-e', 'trace=connect', '-e', 'signal=none', '-o', log];
}

/** The Internet addresses in that log, as `HOST:PORT`. Looking up a name connects to port 53, so it shows too. */
export const connectionsIn = (log: string) =>
  new Set(
    Array.from(
      readFileSync(log, 'utf8').matchAll(/_port=htons\((\d+)\)[^"]*"([^"]+)"/g),
      ([, port, host]) => `${host}:${port}`,
    ),
  );
