import { allOf, type Filter } from '#assets';
import type { WordField } from '../keyword-index/document.js';
import type { ScopedIndex } from '../keyword-index/scoped-index.js';
import { havingAll } from '../keywords/operand-matches.js';
import { queryOf, type Operand, type Query } from '../text/query.js';
import { findDatePhrase } from './date-phrase.js';

/** A query without its date phrase, and that phrase as a filter on the day of capture. */
export interface DatedQuery {
  rest: Query;
  captured: Filter;
  /** What a text that speaks of the same time would hold. A query that is nothing but a date must be there whole, as the title "Yesterday" is. */
  mention: Operand[];
}

const showsText: Filter = {
  is: 'any',
  of: ['document', 'screenshot', 'diagram'].map((text) => ({ is: 'style', text })),
};
/** Its own date says when it was taken, whatever year is on a sign in it. */
const datedPhoto = allOf([{ is: 'type', text: 'image/' }, { is: 'captured' }, { is: 'not', of: showsText }]);

const pictureOrVideo: Filter = { is: 'any', of: ['image/', 'video/'].map((text) => ({ is: 'type', text })) };

/** "March 2023" is also in "March 31, 2023", but "last week" is only in those words. */
const wordsOf = (date: string): string[] =>
  /\d{4}/.test(date) ? date.split(/[ ,]+/).filter((word) => !/^(in|on|of|from|to|until|and)$/i.test(word)) : [date];

/** A date in quotation marks is only words. */
export function withoutDate({ operands, excluded, text: whole }: Query, zone: string): DatedQuery | undefined {
  const words = operands.map(({ text, isPhrase }) => (isPhrase ? '"' : text));
  const date = findDatePhrase(words, zone);
  if (!date) return undefined;
  const { from, to, first, last, text, isAlone } = date;
  return {
    rest: queryOf(isAlone ? [] : operands.filter((_, at) => at < first || at > last), excluded),
    captured: { is: 'captured', from: from && { time: from, is: 'day' }, to: to && { time: to, is: 'day' } },
    mention: (isAlone ? [whole] : wordsOf(text)).map((part) => ({ text: part, isPhrase: true })),
  };
}

/** A date says when something was captured, or it is what a text speaks of, as in "revenue in 2023". */
export async function periodFilter(
  { reader, candidates }: ScopedIndex,
  { rest, captured, mention }: DatedQuery,
): Promise<Filter> {
  const mentioning = async (fields: WordField[], but?: Filter): Promise<Filter[]> => {
    const documents = await havingAll(reader, mention, { among: candidates, fields });
    return documents.isEmpty() ? [] : [allOf([reader.filterFor(documents), but && { is: 'not', of: but }])];
  };
  const others = rest.text
    ? [...(await mentioning(['text'], datedPhoto)), ...(await mentioning(['own', 'captions'], pictureOrVideo))]
    : await mentioning(['own']);
  return others.length > 0 ? { is: 'any', of: [captured, ...others] } : captured;
}
