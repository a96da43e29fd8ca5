import { z } from 'zod';
import { BadInput, plainText } from '#platform';
import { count, cursor } from '../params.js';

export const pageSchema = z.object({ max_results: count(500, 10), next_cursor: cursor });

export const cursorOf = (key: string): string => Buffer.from(key).toString('hex');

/** The key that a page comes after. Empty for the first. */
export function keyIn(given = ''): string {
  const { data: key } = plainText.safeParse(Buffer.from(given, 'hex').toString());
  if (key === undefined || cursorOf(key) !== given) throw new BadInput('next_cursor must be that of an earlier answer');
  return key;
}

/** `found` holds one more than the page, if another page follows. */
export function pageOf<Item>(
  found: Item[],
  limit: number,
  keyOf: (item: Item) => string,
): { items: Item[]; next_cursor?: string } {
  const items = found.slice(0, limit);
  const last = found.length > limit ? items.at(-1) : undefined;
  return { items, next_cursor: last === undefined ? undefined : cursorOf(keyOf(last)) };
}
