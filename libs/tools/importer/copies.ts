import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Item } from './item.js';

async function hashOf({ path }: Item): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/**
 * An export has a photo once for its year, and again for each album. The service would make a second asset of a large one,
 * so a file with the name and the bytes of an earlier one gets that one's result, and is not sent.
 */
export class Copies<Result> {
  private readonly namesakes: Map<string, Item[]>;
  private readonly results = new Map<string, Promise<Result>>();

  constructor(items: Item[]) {
    this.namesakes = Map.groupBy(items, keyOf);
  }

  async once(item: Item, send: () => Promise<Result>): Promise<{ result: Result; isCopy: boolean }> {
    if (this.namesakes.get(keyOf(item))?.length === 1) return { result: await send(), isCopy: false };
    // Of two copies only one may be described, and that one must go.
    const key = `${keyOf(item)}/${await hashOf(item)}/${item.sidecar ? 'described' : ''}/${item.state ?? ''}`;
    const earlier = this.results.get(key);
    const result = earlier ?? send();
    this.results.set(key, result);
    return { result: await result, isCopy: earlier !== undefined };
  }
}

const keyOf = ({ path, size }: Item): string => `${basename(path)}/${size}`;
