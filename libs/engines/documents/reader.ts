import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { BadInput, blameFile, packageRoot, runTool, ToolFailed } from '#platform';
import type { DocumentLimits } from './limits.js';
import { tidy } from './text.js';

export interface ReaderReply {
  text: string;
  /** What was left out. */
  note?: string;
  error?: string;
}

const program = join(packageRoot, 'dist/libs/engines/documents/reader-process.js');
/** The reader makes no connection. Node would not start if its build named a configuration that this user cannot read. */
const env = { OPENSSL_CONF: '/dev/null' };
const packages = createRequire(import.meta.url)
  .resolve('officeparser')
  .replace(/(?<=node_modules)\/.*/, '');

/**
 * The text of an office file, a web page, a book or an e-mail, up to `maxLength`. `format` is from `readerFormatOf`, and
 * `charset` is what a web page's server declared.
 */
export async function readDocument(
  path: string,
  format: string,
  maxLength: number,
  limits: DocumentLimits,
  charset?: string | null,
): Promise<Omit<ReaderReply, 'error'>> {
  const { text, note } = await runReader(path, [format, String(maxLength), charset ?? ''], limits);
  return { text: tidy(text), note };
}

/** The comments on each page of a PDF. */
export async function readComments(path: string, maxLength: number, limits: DocumentLimits): Promise<string[]> {
  return (await runReader(path, ['comments', String(maxLength)], limits)).text.split('\f').map(tidy);
}

async function runReader(path: string, args: string[], limits: DocumentLimits): Promise<ReaderReply> {
  const readable = [dirname(program), join(packageRoot, 'package.json'), packages, path].map(
    (allowed) => `--allow-fs-read=${allowed}`,
  );
  const options = [
    '--permission',
    ...readable,
    `--max-old-space-size=${Math.ceil(limits.memoryBytes / 2 / 1024 ** 2)}`,
  ];
  const output = await runTool(process.execPath, [...options, program, path, ...args], {
    ...limits,
    env,
  }).catch((error: unknown) => {
    if (!(error instanceof ToolFailed)) throw error;
    return blameFile(error, 'The document is damaged, or too large to read within the limit on memory');
  });
  const { text, note, error } = JSON.parse(output.toString()) as ReaderReply;
  if (error !== undefined) throw new BadInput(`The document is damaged or cannot be read: ${tidy(error)}`);
  return { text, note };
}
