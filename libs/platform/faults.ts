import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { BadInput, codeOf, Refusal, Unavailable } from './errors.js';
import { assertScratchWritable } from './runtime/scratch.js';
import { ToolFailed } from './runtime/tools.js';

// Whose fault a failure is, is decided here, from its type and the state of the machine. Its words are never read.

/** The machine is out of disk, memory, descriptors or processes, or its disk is failing or closed to us. */
const machineCodes = ['ENOSPC', 'EDQUOT', 'EFBIG', 'ENOMEM', 'EMFILE', 'ENFILE', 'EAGAIN', 'EIO', 'EROFS', 'EACCES'];

/** What a decoder dies of by itself. Any other signal came from outside, as when the machine is out of memory. */
const crashSignals = ['SIGSEGV', 'SIGABRT', 'SIGFPE', 'SIGILL', 'SIGTRAP'];

const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  typeof (error as NodeJS.ErrnoException | null)?.syscall === 'string';

/** Turns a fault of the machine into `Unavailable`, for which a job waits and a request gets 503. Leaves any other as it is. */
export function sortFailure(error: unknown): unknown {
  if (!isSystemError(error)) return error;
  const code = codeOf(error);
  const isScratchGone = code === 'ENOENT' && dirname(error.path ?? '') === tmpdir();
  // A connection that is refused with one of these codes says nothing of this machine's disk or memory.
  if (error.syscall === 'connect' && code === 'EACCES') return error;
  return machineCodes.includes(code) || isScratchGone
    ? new Unavailable(`The server cannot do this at present (${code})`, { cause: error, retryAfterSeconds: 5 })
    : error;
}

/** For a decoder or a program that has failed on a file. Throws `BadInput` with the message, unless the fault may be the machine's. */
export async function blameFile(error: unknown, message: string): Promise<never> {
  const wasKilled = error instanceof ToolFailed && error.signal !== null && !crashSignals.includes(error.signal);
  if (error instanceof Refusal || error instanceof Unavailable || isSystemError(error) || wasKilled)
    throw sortFailure(error);
  // Decoders write temporary files of their own, and report a full disk as they do a damaged file.
  await assertScratchWritable();
  throw new BadInput(message, { cause: error });
}
