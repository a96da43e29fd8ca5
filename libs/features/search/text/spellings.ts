import pluralize from 'pluralize';
import type { Operand } from './query.js';
import { isUnspaced, tokenize, tokensOf } from './tokens.js';

/** Tokens in a row that stand for an operand. */
export interface Spelling {
  tokens: string[];
  /** The last token may be the start of a longer one. */
  isPrefix: boolean;
  /** It is the singular of a plural, or the plural of a singular. */
  isInflected: boolean;
}

/** A word may begin a longer one unless it is wanted `whole`. A phrase is always whole, and is not inflected. */
export function spellingsOf({ text, isPhrase }: Operand, { whole = false } = {}): Spelling[] {
  const tokenized = tokenize(text);
  if (!tokenized) return [];
  const forms = [...new Set([tokenized, tokenized.replaceAll('-', '')])];
  const typed = forms.map((form) => ({ tokens: tokensOf(form), isPrefix: !whole && !isPhrase, isInflected: false }));
  if (isPhrase || !/^[a-z]{3,24}$/.test(tokenized)) return typed;
  const others = [pluralize.singular(tokenized), pluralize.plural(tokenized)].filter(
    (form) => form.length >= 3 && (whole ? form !== tokenized : !form.startsWith(tokenized)),
  );
  return [...typed, ...others.map((form) => ({ tokens: [form], isPrefix: false, isInflected: true }))];
}

export const mayBeMistyped = (tokenized: string): boolean => /^\p{L}{5,24}$/u.test(tokenized) && !isUnspaced(tokenized);

/** A pattern for a word with one letter added, dropped, changed or swapped with the next. The first letter is taken to be right. */
export function nearSpellings(word: string): string {
  const letters = Array.from(word);
  const spell = (at: number, dropped: number, ...put: string[]): string =>
    letters.toSpliced(at, dropped, ...put).join('');
  const typos = letters.flatMap((letter, at) =>
    at === 0 ? [] : [spell(at, 0, '.'), spell(at, 1, '.?'), spell(at, 2, letters[at + 1] ?? '', letter)],
  );
  return `^(${[`${word}.`, ...typos].join('|')})$`;
}
