import type { Writable } from 'node:stream';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { getPriority, setPriority } from 'node:os';
import { basename } from 'node:path';
import { BadInput, codeOf, Missing, TimedOut } from '../errors.js';
import { assertScratchWritable } from './scratch.js';

/** A program ended with an error. `output` is the end of what it wrote to standard error. */
export class ToolFailed extends Error {
  constructor(
    program: string,
    readonly output: string,
    readonly status: number | null,
    readonly signal: NodeJS.Signals | null,
  ) {
    super(`${program} failed: ${output.trim().split('\n').slice(-2).join(' ')}`);
  }
}

export interface ToolLimits {
  seconds: number;
  memoryBytes?: number;
  signal?: AbortSignal;
}

interface ToolOptions extends ToolLimits {
  env?: Record<string, string>;
  niceness?: number;
  /** If this fails, so does the program. */
  input?: AsyncIterable<Buffer | string>;
  /** The folder that it writes to. If that is full when it ends, neither its failure nor its output can be trusted. */
  writesTo?: string;
}

/**
 * Runs a program on a user's file, and streams its output. It gets none of our secrets, and it and its children are
 * ended at the time limit, on the signal, or when the reader stops.
 */
export async function* streamTool(
  program: string,
  args: string[],
  { seconds, memoryBytes, signal, env, niceness, input, writesTo }: ToolOptions,
): AsyncIterable<Buffer> {
  signal?.throwIfAborted();
  const name = basename(program);
  const capped = memoryBytes && [
    '-c',
    `ulimit -d ${Math.ceil(memoryBytes / 1024)} 2>/dev/null; exec "$@"`,
    'sh',
    program,
    ...args,
  ];
  const child = spawn(capped ? '/bin/sh' : program, capped || args, {
    detached: true,
    env: { PATH: process.env.PATH, LANG: 'C.UTF-8', ...env },
  });
  await once(child, 'spawn').catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT' ? new Missing(`${name} is not installed`) : error;
  });
  if (niceness && child.pid) lowerPriority(child.pid, Math.max(niceness, getPriority()));
  const closed = once(child, 'close') as Promise<[number | null]>;
  let errors = '';
  child.stderr.on('data', (text: Buffer) => (errors = (errors + text.toString()).slice(-2000)));
  const end = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
  };
  const deadline = Date.now() + seconds * 1000;
  const timer = setTimeout(end, seconds * 1000 + 1);
  signal?.addEventListener('abort', end);
  const fed = feed(child.stdin, input ?? [], end);
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const [code] = await closed;
    const failure = await fed;
    if (failure) throw failure;
    signal?.throwIfAborted();
    if (writesTo) await assertScratchWritable(writesTo);
    if (code === 0) return;
    if (capped && code === 127) throw new Missing(`${name} is not installed`);
    if (capped && /out of memory|bad_alloc/i.test(errors))
      throw new BadInput(`${name} needed more memory than the limit of ${memoryBytes} bytes`);
    throw Date.now() >= deadline
      ? new TimedOut(`${name} took longer than the limit of ${seconds} s`)
      : new ToolFailed(name, errors, code, child.signalCode);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', end);
    end();
  }
}

/** Gives the error of the input, if it has one. A program that stops reading says why itself. */
async function feed(
  stdin: Writable,
  input: AsyncIterable<Buffer | string> | never[],
  onFailure: () => void,
): Promise<Error | undefined> {
  stdin.on('error', () => undefined);
  try {
    for await (const chunk of input) if (await new Promise((resolve) => stdin.write(chunk, resolve))) break;
    stdin.end();
    return undefined;
  } catch (error) {
    onFailure();
    return error as Error;
  }
}

/** Outside a container, Linux shares the cores among sessions first. A program has a session of its own, with its own priority. */
function lowerPriority(pid: number, niceness: number): void {
  setPriority(pid, niceness);
  writeFile(`/proc/${pid}/autogroup`, String(niceness)).catch(() => undefined);
}

/** As `streamTool`, for output that is known to be small. */
export async function runTool(...call: Parameters<typeof streamTool>): Promise<Buffer> {
  return Buffer.concat(await Array.fromAsync(streamTool(...call)));
}
