// Chinese and Japanese have no spaces between words, so a line break that a page's layout has put there is no word's end.

const letter = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー々]`;
const letters = new RegExp(letter, 'gu');
const loneLetters = new RegExp(String.raw`(?<!\S)${letter}(?!\S)`, 'gu');
/** A shorter line is a heading or an item of a list. */
const wrap = new RegExp(String.raw`(?<=[^\n]{11}${letter})\n{1,2}(?=${letter})`, 'gu');
/** With the punctuation of these scripts, and its forms for columns. */
const sign = String.raw`(?:${letter}|[\u3001-\u301f\ufe10-\ufe4f\uff01-\uff5e])`;
const gap = new RegExp(String.raw`(?<=${sign})\s+(?=${sign})`, 'gu');

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Whether a page's characters mostly stand alone, as they do where each was placed by itself to make a column. */
export const isSetByCharacter = (text: string): boolean =>
  count(text, loneLetters) > Math.max(3, count(text, letters) / 2);

export const joinCharacters = (text: string): string => text.replace(gap, '');

export const joinWrappedLines = (text: string): string => text.replace(wrap, '');
