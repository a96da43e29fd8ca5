import { isUnspaced, tokenize } from '../text/tokens.js';
import type { ValueField, Values } from './document.js';

/**
 * What a term is: a word, the first one or two characters of a word, up to three characters in a row of a file's name, a name by
 * which a phrase may call a person, a place or a tag, or a whole value.
 */
export type TermKind = 'word' | 'start' | 'gram' | 'name' | ValueField;

/** The terms of one kind, or those of them that begin with `term`. */
export interface Lookup {
  kind: TermKind;
  term: string;
  isPrefix?: boolean;
}

/** A longer word is indexed by this many of its characters. */
const maxWordLength = 40;

const startOf = (token: string, length: number): string =>
  token.length <= length
    ? token
    : Array.from(token.slice(0, 2 * length))
        .slice(0, length)
        .join('');

/** Each run of that many characters. The last ones are shorter, so that every character begins one. */
function gramsOf(text: string, length: number): string[] {
  const characters = Array.from(text);
  return characters.map((_, at) => characters.slice(at, at + length).join(''));
}

/** "wi-fi" is also "wifi". A script without spaces has no words to tell apart, so each two characters in a row are one. */
function wordsIn(group: string): string[] {
  if (isUnspaced(group)) return gramsOf(group, 2);
  const tokens = group.split('-');
  if (tokens.length === 1) return tokens;
  return [...tokens, ...tokens.slice(1).map((token, at) => `${tokens[at] ?? ''}${token}`), tokens.join('')];
}

/** Adds the terms of tokenized text. The starts spare a search for one or two letters from reading much of the index. */
export function addWordTerms(tokenized: string, words: Set<string>, starts: Set<string>): void {
  for (const group of new Set(tokenized.split(/[ \n]/))) {
    for (const word of group ? wordsIn(group) : []) {
      words.add(startOf(word, maxWordLength));
      starts.add(startOf(word, 1));
      if (!isUnspaced(word)) starts.add(startOf(word, 2));
    }
  }
}

/** The lookups that all find an asset which has the token. They are `isExact` if no other asset is found by them all. */
export function lookupsFor(token: string, isPrefix: boolean): { lookups: Lookup[]; isExact: boolean } {
  const { length } = Array.from(token);
  if (isUnspaced(token)) {
    if (length === 1) return { lookups: [{ kind: 'start', term: token }], isExact: true };
    const pairs = gramsOf(token, 2).slice(0, -1);
    return { lookups: pairs.map((term) => ({ kind: 'word', term })), isExact: length === 2 };
  }
  if (isPrefix && length <= 2) return { lookups: [{ kind: 'start', term: token }], isExact: true };
  return {
    lookups: [{ kind: 'word', term: startOf(token, maxWordLength), isPrefix }],
    isExact: length < maxWordLength,
  };
}

export const gramsOfName = (name: string): string[] => [1, 2, 3].flatMap((length) => gramsOf(name, length));

/** As `lookupsFor`, for a part of a folded file name. */
export function lookupsInName(part: string): { lookups: Lookup[]; isExact: boolean } {
  const trigrams = gramsOf(part, 3);
  const isExact = trigrams.length <= 3;
  return { lookups: (isExact ? [part] : trigrams.slice(0, -2)).map((term) => ({ kind: 'gram', term })), isExact };
}

export const nameTerm = (name: string): string => startOf(tokenize(name).replaceAll('-', ' '), 200);

/** A person is known by their whole name or its first word, and a place by its town, region or country. */
export const namesIn = ({ faces, places, tags }: Values): Record<'person' | 'place' | 'tag', string[]> => ({
  person: faces.flatMap((name) => [name, ...name.split(' ', 1)]).map(nameTerm),
  place: places.flatMap((place) => place.split(', ')).map(nameTerm),
  tag: tags.map(nameTerm),
});
