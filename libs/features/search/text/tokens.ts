import { fold } from './fold.js';

/** Scripts in which no space ends a word. Korean has spaces, but its endings are joined on. */
const spaceless = String.raw`[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&[\p{L}\p{M}]]`;
const unspaced = String.raw`[${spaceless}\p{sc=Hangul}]`;
/** Each of these is a token by itself, so that `C++`, `C#` and an emoji can be found. */
const symbol = String.raw`[[+#%&@§\p{Sc}\p{RI}\p{ExtPict}]--®]`;

const spaceInRun = new RegExp(String.raw`(?<=${spaceless})\s{1,4}(?=${spaceless})`, 'gv');
const standsApart = new RegExp(`${unspaced}+|${symbol}`, 'gv');
const separator = new RegExp(String.raw`[^\p{L}\p{N}\p{M}${symbol} \-]`, 'gv');
const startsUnspaced = new RegExp(`^${unspaced}`, 'v');

/** Such a token matches anywhere in a run of its script. */
export const isUnspaced = (token: string): boolean => startsUnspaced.test(token);

/** As `tokenize`, with any separator at the ends, so that the lengths of a text's parts add up to about that of the whole. */
export const tokenizePart = (text: string): string =>
  fold(text)
    .replace(/[-‐'‘’ʼʻ](?:\r?\n)?/g, '-')
    .replace(spaceInRun, '')
    .replace(standsApart, ' $& ')
    .replace(separator, ' ')
    .replace(/[ -]{2,}|(?<=\d)-(?=\d)/g, ' ');

/**
 * The one form in which the index, a query and a snippet see text: its folded tokens, with a space between them, or a
 * hyphen where a hyphen or an apostrophe joined them.
 */
export const tokenize = (text: string): string => tokenizePart(text).replace(/^[ -]|[ -]$/g, '');

export const tokensOf = (tokenized: string): string[] => tokenized.split(/[ -]/).filter(Boolean);

/** Long text in parts, cut between words, so that other work can have a turn after each. */
export function* partsOf(text: string): Generator<string> {
  for (const [part] of text.matchAll(/.{1,50000}[\p{L}\p{N}\p{M}'’-]{0,1000}/gsu)) yield part;
}

/** A regular expression, for JavaScript and PostgreSQL alike, that finds these tokens in a row in tokenized text. */
export function patternOf(tokens: string[], { isPrefix }: { isPrefix: boolean }): string {
  const spelt = tokens.map((token) => {
    if (/^[+$]$/.test(token)) return `[${token}]`;
    // "wifi" finds "wi-fi".
    return isUnspaced(token) || token.length > 24 ? token : Array.from(token).join('-?');
  });
  const start = isUnspaced(tokens[0] ?? '') ? '' : '(^|[ \n-])';
  const end = isPrefix || isUnspaced(tokens.at(-1) ?? '') ? '' : '($|[ \n-])';
  return start + spelt.join('[ -]') + end;
}
