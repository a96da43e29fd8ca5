import type { Filter } from '#assets';
import type { Bitmap } from '../keyword-index/bitmap.js';
import type { ScopedIndex } from '../keyword-index/scoped-index.js';
import { having } from '../keywords/operand-matches.js';
import { queryOf, type Query } from '../text/query.js';
import { findDatePhrase } from './date-phrase.js';

/** A query without its date phrase, and that phrase as a filter on the day of capture. */
export interface DatedQuery {
  rest: Query;
  captured: Filter;
  /** What a text that speaks of the same time would hold. */
  mention: string;
}

/** A photo's own date says when it was taken, whatever number its name has. */
export const speaksOfDates: Filter = {
  is: 'not',
  of: {
    is: 'all',
    of: [
      { is: 'type', text: 'image/' },
      { is: 'captured' },
      {
        is: 'not',
        of: {
          is: 'any',
          of: [
            { is: 'style', text: 'document' },
            { is: 'style', text: 'screenshot' },
          ],
        },
      },
    ],
  },
};

/** A date in quotation marks is only words. */
export function withoutDate({ operands, excluded }: Query, zone: string): DatedQuery | undefined {
  const words = operands.map(({ text, isPhrase }) => (isPhrase ? '"' : text));
  const date = findDatePhrase(words, zone);
  if (!date) return undefined;
  const { from, to, first, last, text, isAlone } = date;
  return {
    rest: queryOf(isAlone ? [] : operands.filter((_, at) => at < first || at > last), excluded),
    captured: { is: 'captured', from: from && { time: from, is: 'day' }, to: to && { time: to, is: 'day' } },
    mention: /\b\d{4}\b/.exec(text)?.[0] ?? text,
  };
}

/**
 * The documents in which the date may be what is spoken of, as in "revenue in 2023". A query that is nothing but a date
 * must be there whole, as a title such as "Yesterday" is.
 */
export async function mentioning(
  { reader, candidates }: ScopedIndex,
  query: Query,
  { rest, mention }: DatedQuery,
): Promise<Bitmap> {
  const isAlone = rest.operands.length === 0;
  const operand = { text: isAlone ? query.text : mention, isPhrase: true };
  return having(reader, operand, { among: candidates, fields: isAlone ? ['own'] : ['own', 'captions', 'text'] });
}
