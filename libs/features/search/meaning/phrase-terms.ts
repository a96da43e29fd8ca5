/** Something in a phrase that the library knows by name, which no model could tell from a picture. */
export interface Term {
  kind: 'person' | 'place' | 'tag' | 'identifier';
  text: string;
  /** Which of the phrase's words it is. */
  from: number;
  to: number;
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
export const runsOf = (words: string[]): Omit<Term, 'kind'>[] =>
  Array.from({ length: maxTermWords }, (_, shorter) => maxTermWords - shorter).flatMap((length) =>
    words
      .slice(length - 1)
      .map((_, from) => ({ text: words.slice(from, from + length).join(' '), from, to: from + length })),
  );

/** `kindOf` says what the library knows by a name. A longer name wins, and no word is part of two terms. */
export function termsIn(words: string[], kindOf: (name: string) => Term['kind'] | undefined): Term[] {
  const terms: Term[] = [];
  for (const run of runsOf(words)) {
    const { text, from, to } = run;
    if (filler.test(text) || terms.some((term) => term.from < to && from < term.to)) continue;
    const kind = kindOf(text) ?? (/^(?=.*\d.*\d)\S{5,}$/.test(text) ? 'identifier' : undefined);
    if (kind) terms.push({ kind, ...run });
  }
  return terms.slice(0, maxTerms);
}

/** What is left for a model to understand. Empty if that is only such words as "photos of". */
export function withoutTerms(words: string[], terms: Term[]): string {
  const rest = words.filter((_, at) => !terms.some(({ from, to }) => at >= from && at < to));
  return rest.slice(0, rest.findLastIndex((word) => !filler.test(word)) + 1).join(' ');
}
