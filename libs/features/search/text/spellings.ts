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
  const tokens = tokensOf(tokenized);
  const joined = tokenized.replaceAll('-', '');
  // The "s" of "Li's" begins no other word.
  const isPrefix = !whole && !isPhrase && !/-\p{L}$/u.test(tokenized);
  const spellings = [{ tokens, isPrefix, isInflected: false }];
  if (joined !== tokenized) spellings.push({ tokens: tokensOf(joined), isPrefix: false, isInflected: false });
  if (isPhrase || !/^[a-z]{3,24}$/.test(joined) || /-.$/.test(tokenized)) return spellings;
  const others = [pluralize.singular(joined), pluralize.plural(joined)].filter(
    (form) => form.length >= 3 && form !== joined && !(isPrefix && form.startsWith(tokenized)),
  );
  return [...spellings, ...others.map((form) => ({ tokens: [form], isPrefix: false, isInflected: true }))];
}

/** A pattern for the words that may have been meant, if the word is long enough to tell. */
export function mistypedFor({ text, isPhrase }: Operand): string | undefined {
  const word = tokenize(text);
  if (isPhrase || isUnspaced(word)) return undefined;
  if (/^\p{L}{5,24}$/u.test(word)) return nearSpellings(word);
  // A plural such as "GPUs", which no rule of English tells from "plus".
  return /^[a-z]{3}s$/.test(word) ? `^${word.slice(0, -1)}$` : undefined;
}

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
