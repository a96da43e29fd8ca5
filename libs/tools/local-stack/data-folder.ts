import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { ProcessIdentity } from '#toolchain';

export interface Connection {
  baseUrl: string;
  cdnUrl: string;
  apiKey: string;
  orgId: string;
  adminKey?: string;
}

export interface RunningProgram extends ProcessIdentity {
  name: string;
  stopSignal: NodeJS.Signals;
}

/** The JSON files of a data folder. Those under `run/` describe a running stack, and go when it stops. */
interface Files {
  'connection.json': Connection;
  'secrets.json': Record<string, string>;
  'ports.json': Record<string, number>;
  'run/settings.json': Record<string, string>;
  'run/processes.json': RunningProgram[];
  'run/stopping.json': true;
}

export class DataFolder {
  readonly root: string;

  constructor(path: string) {
    this.root = resolve(path);
  }

  path(...names: string[]): string {
    return join(this.root, ...names);
  }

  /** A subfolder that only its owner can enter. */
  folder(name: string): string {
    mkdirSync(this.path(name), { recursive: true, mode: 0o700 });
    return this.path(name);
  }

  read<Name extends keyof Files>(name: Name): Files[Name] | undefined {
    return existsSync(this.path(name)) ? (JSON.parse(readFileSync(this.path(name), 'utf8')) as Files[Name]) : undefined;
  }

  write<Name extends keyof Files>(name: Name, content: Files[Name]): void {
    const draft = `${this.path(name)}.new`;
    mkdirSync(dirname(draft), { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(draft, this.path(name));
  }

  remove(...names: string[]): void {
    for (const name of names) rmSync(this.path(name), { recursive: true, force: true });
  }

  /** A password that is made on first use and kept. */
  secret(name: string): string {
    return this.read('secrets.json')?.[name] ?? this.keepSecret(name, randomBytes(20).toString('hex'));
  }

  keepSecret(name: string, value: string): string {
    this.write('secrets.json', { ...this.read('secrets.json'), [name]: value });
    return value;
  }
}
