import { franc } from 'franc-min';
import segment from 'sentencex';

export const oneLine = (text: string): string =>
  text
    .replace(/[\s\0]+/g, ' ')
    .toWellFormed()
    .trim();

/** Such as `en`. It takes a few sentences to tell. */
export const languageOf = (text: string): string => new Intl.Locale(franc(text)).baseName;

export const sentencesOf = (text: string, language: string): string[] =>
  segment(language, oneLine(text)).map(oneLine).filter(Boolean);

export const isWhole = (sentence: string): boolean => /\p{Sentence_Terminal}["'”’»«)]?$/u.test(sentence);

/** Cuts between words where it can. */
export function shorten(text: string, length: number): string {
  const letters = Array.from(text);
  if (letters.length <= length) return text;
  const start = letters.slice(0, length - 1).join('');
  return `${start.replace(/[,;:]? \S{0,30}$/, '')}…`;
}
