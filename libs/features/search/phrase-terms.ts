import { plain } from './keywords.js';

/** Something in a phrase that the library knows by name, which no model could tell from a picture. */
export interface Term {
  kind: 'person' | 'place' | 'tag' | 'identifier';
  /** The names that it may stand for, as they are stored. */
  names: string[];
  /** Which of the phrase's words it is. */
  from: number;
  to: number;
}

export interface KnownNames {
  people: string[];
  /** Such as `Espoo, Uusimaa, Finland`. */
  places: string[];
  tags: string[];
}

const maxTerms = 4;
const maxTermWords = 4;
const filler = /^(a|an|the|of|and|with|in|on|at|from|my|our|all|photos?|pictures?|images?|show|me|&)$/i;

export const phraseWords = (phrase: string): string[] =>
  phrase
    .split(/[\s,;]+/)
    .map((word) => word.replace(/^["“(]+|(?<![.?!:"”)])[.?!:"”)]+$/g, '').replace(/['’]s$/, ''))
    .filter(Boolean);

/** Every run of a few words, the longest first. */
export const runsOf = (words: string[]): { text: string; from: number; to: number }[] =>
  Array.from({ length: maxTermWords }, (_, shorter) => maxTermWords - shorter).flatMap((length) =>
    words
      .slice(length - 1)
      .map((_, from) => ({ text: words.slice(from, from + length).join(' '), from, to: from + length })),
  );

/** A person is known by their whole name or its first word, and a place by its town, region or country. */
export function termsIn(words: string[], { people, places, tags }: KnownNames): Term[] {
  const spelt = (names: string[], spellings: (name: string) => string[]): Map<string, { name: string }[]> =>
    Map.groupBy(
      names.flatMap((name) => [...new Set(spellings(name))].map((spelling) => ({ name, spelling }))),
      ({ spelling }) => plain(spelling),
    );
  const known = [
    ['person', spelt(people, (name) => [name, ...name.split(' ', 1)])],
    ['place', spelt(places, (place) => place.split(', '))],
    ['tag', spelt(tags, (tag) => [tag])],
  ] as const;
  const terms: Term[] = [];
  for (const { text, from, to } of runsOf(words)) {
    if (filler.test(text) || terms.some((term) => term.from < to && from < term.to)) continue;
    const [kind, names] = known.find(([, spellings]) => spellings.has(plain(text))) ?? [];
    if (kind) terms.push({ kind, names: names.get(plain(text))?.map(({ name }) => name) ?? [], from, to });
    else if (/^(?=.*\d.*\d)\S{5,}$/.test(text)) terms.push({ kind: 'identifier', names: [text], from, to });
  }
  return terms.slice(0, maxTerms);
}

/** What is left for a model to understand. Empty if that is only such words as "photos of". */
export function withoutTerms(words: string[], terms: Term[]): string {
  const rest = words.filter((_, at) => !terms.some(({ from, to }) => at >= from && at < to));
  return rest.slice(0, rest.findLastIndex((word) => !filler.test(word)) + 1).join(' ');
}
