import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { cacheFolder } from '#platform/folders';
import type { Target } from './api-client.js';
import type { Item } from './item.js';

/** How far a file has come: to an asset, or to a resumable upload. */
export interface Mark {
  assetId?: string;
  uploadId?: string;
}

const nameOf = ({ path, size, modified, sidecar }: Item): string =>
  hash(
    'sha256',
    JSON.stringify([resolve(path), size, modified, ...(sidecar ? [sidecar.file.modified] : [])]),
    'base64url',
  );

/** What earlier imports have sent to one tenant, so that the next need not send it again. Losing it loses only time. */
export class Journal {
  private readonly path: string;
  private readonly marks = new Map<string, Mark>();

  constructor({ baseUrl, apiKey }: Target) {
    this.path = join(cacheFolder(), 'imports', hash('sha256', `${baseUrl} ${apiKey}`));
    for (const line of existsSync(this.path) ? readFileSync(this.path, 'utf8').split('\n') : []) {
      // A line that a crash cut short matches nothing.
      const [, name, kind, id] = /^(\S+) (assetId|uploadId) (\S+) \.$/.exec(line) ?? [];
      if (name && kind) this.marks.set(name, { [kind]: id });
    }
  }

  of(file: Item): Mark {
    return this.marks.get(nameOf(file)) ?? {};
  }

  note(file: Item, kind: keyof Mark, id: string): void {
    mkdirSync(dirname(this.path), { recursive: true });
    appendFileSync(this.path, `\n${nameOf(file)} ${kind} ${id} .`);
  }
}
