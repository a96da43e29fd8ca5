import { allOf, type Filter } from '#assets';
import type { WordField } from '../keyword-index/document.js';
import type { ScopedIndex } from '../keyword-index/scoped-index.js';
import { having } from '../keywords/operand-matches.js';
import { queryOf, type Query } from '../text/query.js';
import { findDatePhrase } from './date-phrase.js';

/** A query without its date phrase, and that phrase as a filter on the day of capture. */
export interface DatedQuery {
  rest: Query;
  captured: Filter;
  /** What a text that speaks of the same time would hold. A query that is nothing but a date must be there whole, as the title "Yesterday" is. */
  mention: string;
}

const showsText: Filter = {
  is: 'any',
  of: ['document', 'screenshot', 'diagram'].map((text) => ({ is: 'style', text })),
};
/** Its own date says when it was taken, whatever number its name has. */
const datedPhoto = allOf([{ is: 'type', text: 'image/' }, { is: 'captured' }, { is: 'not', of: showsText }]);

/** A date in quotation marks is only words. */
export function withoutDate({ operands, excluded, text: whole }: Query, zone: string): DatedQuery | undefined {
  const words = operands.map(({ text, isPhrase }) => (isPhrase ? '"' : text));
  const date = findDatePhrase(words, zone);
  if (!date) return undefined;
  const { from, to, first, last, text, isAlone } = date;
  return {
    rest: queryOf(isAlone ? [] : operands.filter((_, at) => at < first || at > last), excluded),
    captured: { is: 'captured', from: from && { time: from, is: 'day' }, to: to && { time: to, is: 'day' } },
    mention: isAlone ? whole : (/\b\d{4}\b/.exec(text)?.[0] ?? text),
  };
}

/** A date says when something was captured, or it is what a text speaks of, as in "revenue in 2023". */
export async function periodFilter(
  { reader, candidates }: ScopedIndex,
  { rest, captured, mention }: DatedQuery,
): Promise<Filter> {
  const fields: WordField[] = rest.text ? ['own', 'captions', 'text'] : ['own'];
  const mentions = await having(reader, { text: mention, isPhrase: true }, { among: candidates, fields });
  if (mentions.isEmpty()) return captured;
  return { is: 'any', of: [captured, allOf([reader.filterFor(mentions), { is: 'not', of: datedPhoto }])] };
}
