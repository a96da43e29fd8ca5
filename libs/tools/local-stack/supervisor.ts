import { spawn } from 'node:child_process';
import { closeSync, copyFileSync, openSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, identify, isRunning } from '#toolchain';
import type { DataFolder, RunningProgram } from './data-folder.js';

export interface Program {
  name: string;
  command: string[];
  env?: NodeJS.ProcessEnv;
  stopSignal?: NodeJS.Signals;
  /** Options of `setpriv`, to run as another user. */
  privileges?: string[];
  isReady: () => Promise<boolean>;
  /** One that fails this for three minutes on end is killed, and so restarted. */
  isAlive?: () => Promise<boolean>;
}

const readyWithinMs = 300_000;
const stopWithinMs = 30_000;
const maxLogBytes = 64 * 1024 ** 2;

export const answers = (url: string): Promise<boolean> =>
  fetch(url, { signal: AbortSignal.timeout(3000) }).then(
    ({ ok }) => ok,
    () => false,
  );

/** Keeps programs running, and leaves none behind. */
export class Supervisor {
  private readonly running = new Map<string, RunningProgram>();
  private readonly stopped = new Set<string>();
  private readonly logs: string;

  constructor(
    private readonly data: DataFolder,
    private readonly notify: (message: string) => void,
  ) {
    this.logs = data.folder('logs');
    setInterval(() => this.rotateLogs(), 60_000).unref();
  }

  /** Ends what an earlier supervisor of this folder was running when it was killed. */
  async endLeftovers(): Promise<void> {
    await Promise.all((this.data.read('run/processes.json') ?? []).map((program) => end(program, 5000)));
  }

  /** Resolves when the program is ready. If it ends before that, it is not restarted: its log is the error. */
  async start(program: Program): Promise<void> {
    const state: { ready: boolean; ended?: string } = { ready: false };
    const restart = (failures: number): void => {
      const began = Date.now();
      this.spawn(program, (how) => {
        state.ended = how;
        if (!state.ready || this.stopped.has(program.name)) return;
        const recent = Date.now() - began < 10_000 ? failures + 1 : 0;
        this.notify(`${program.name} ${how} and is being restarted. Its log is ${this.logOf(program.name)}`);
        setTimeout(() => restart(recent), Math.min(250 * 2 ** recent, 15_000));
      });
    };
    restart(0);
    for (const began = Date.now(); !(await program.isReady());) {
      await sleep(100);
      const problem = state.ended ?? (Date.now() - began > readyWithinMs ? 'is not ready after 5 minutes' : undefined);
      if (problem)
        throw new Error(
          `${program.name} ${problem}. The end of ${this.logOf(program.name)}:\n${this.tailOf(program.name)}`,
        );
    }
    state.ready = true;
    if (program.isAlive) this.watch(program.name, program.isAlive);
  }

  private watch(name: string, isAlive: () => Promise<boolean>): void {
    let failures = 0;
    const look = async (): Promise<void> => {
      failures = this.stopped.has(name) || (await isAlive()) ? 0 : failures + 1;
      const program = this.running.get(name);
      if (failures < 12 || !program) return;
      failures = 0;
      this.notify(`${name} has not answered for three minutes`);
      await end(program, 0);
    };
    setInterval(() => void look(), 15_000).unref();
  }

  /** Stops these programs for good, started or not. */
  async stop(names: string[]): Promise<void> {
    for (const name of names) this.stopped.add(name);
    await Promise.all(
      names.flatMap((name) => this.running.get(name) ?? []).map((program) => end(program, stopWithinMs)),
    );
  }

  private spawn(
    { name, command, env, stopSignal = 'SIGTERM', privileges = [] }: Program,
    onEnd: (how: string) => void,
  ): void {
    if (this.stopped.has(name)) return onEnd('was stopped');
    // Where there is setpriv, the kernel stops the program if we are killed.
    const setpriv = findProgram('setpriv');
    const [file = '', ...args] = setpriv
      ? [setpriv, ...privileges, '--pdeathsig', stopSignal.slice(3), ...command]
      : command;
    const log = openSync(this.logOf(name), 'a', 0o600);
    // Detached, so that Ctrl-C reaches only us, and the services outlive the programs that still need them.
    const fullEnv = { ...process.env, ...env };
    const child = spawn(file, args, { cwd: '/', env: fullEnv, stdio: ['ignore', log, log], detached: true });
    closeSync(log);
    const identity = child.pid === undefined ? undefined : identify(child.pid);
    if (identity) this.running.set(name, { ...identity, name, stopSignal });
    this.data.write('run/processes.json', [...this.running.values()]);
    child.on('error', (error) => onEnd(`could not be started (${error.message})`));
    child.on('exit', (code, signal) => onEnd(signal ? `was ended by ${signal}` : `ended with status ${code ?? ''}`));
  }

  private logOf(name: string): string {
    return join(this.logs, `${name}.log`);
  }

  private tailOf(name: string): string {
    const lines = statSync(this.logOf(name), { throwIfNoEntry: false })
      ? readFileSync(this.logOf(name), 'utf8').trimEnd().split('\n')
      : [];
    const fatal = /^\{"level":"fatal".*"msg":("(?:[^"\\]|\\.)*")\}$/.exec(lines.at(-1) ?? '')?.[1];
    return fatal ? String(JSON.parse(fatal)) : lines.slice(-10).join('\n');
  }

  private rotateLogs(): void {
    for (const log of [...this.running.keys()].map((name) => this.logOf(name))) {
      if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) < maxLogBytes) continue;
      copyFileSync(log, `${log}.1`);
      truncateSync(log);
    }
  }
}

async function end(program: RunningProgram, patienceMs: number): Promise<void> {
  const send = (signal: NodeJS.Signals): void => {
    try {
      if (isRunning(program)) process.kill(program.pid, signal);
    } catch {
      // It ended between the look and the signal.
    }
  };
  send(program.stopSignal);
  for (const began = Date.now(); isRunning(program);) {
    await sleep(25);
    if (Date.now() - began > patienceMs) send('SIGKILL');
  }
}
