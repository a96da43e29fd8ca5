import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { cacheFolder } from '#platform/folders';

/** Installs one thing. The terminal gets one line of progress, and the installers' own output goes to a log. */
export class Installation {
  private readonly log = join(cacheFolder(), 'install.log');
  private readonly began = Date.now();
  private progress = '';

  private constructor(private readonly title: string) {}

  static async of(title: string, steps: (installation: Installation) => Promise<void>): Promise<void> {
    const installation = new Installation(title);
    mkdirSync(dirname(installation.log), { recursive: true });
    appendFileSync(installation.log, `\n${new Date().toISOString()} Installing ${title}\n`);
    const { isTTY } = process.stderr;
    installation.show();
    const timer = setInterval(() => installation.show(), isTTY ? 500 : 20_000);
    try {
      await steps(installation);
      if (isTTY) installation.show('done');
    } finally {
      clearInterval(timer);
      if (isTTY) process.stderr.write('\n');
    }
  }

  /** Runs an installer to its end. Each line that it writes to descriptor 3 is shown as its progress. */
  async run(command: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
    this.progress = '';
    const log = openSync(this.log, 'a');
    const child = spawn(command, args, { stdio: ['ignore', log, log, 'pipe'], env: { ...process.env, ...env } });
    closeSync(log);
    createInterface(child.stdio[3] as Readable).on('line', (line) => (this.progress = line));
    const stop = (): boolean => child.kill();
    process.once('exit', stop);
    const [code] = (await once(child, 'exit').finally(() => process.off('exit', stop))) as [number | null];
    if (code === 0) return;
    const lastLine = readFileSync(this.log, 'utf8').trimEnd().split('\n').at(-1) ?? '';
    throw new Error(
      `Could not install ${this.title}: ${lastLine.trim()}\nThe whole log is ${this.log}. Run the command again to go on from here.`,
    );
  }

  private show(progress = this.progress): void {
    const seconds = Math.round((Date.now() - this.began) / 1000);
    const line = `Installing ${this.title}… ${[progress, seconds > 0 && `${seconds} s`].filter(Boolean).join(', ')}`;
    const { isTTY, columns } = process.stderr;
    // A line that wraps cannot be written over.
    process.stderr.write(isTTY ? `\r\x1b[K${line.slice(0, (columns || 80) - 1)}` : `${line.trim()}\n`);
  }
}
