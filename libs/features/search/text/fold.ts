import anyAscii from 'any-ascii';
import { LRUCache } from 'lru-cache';
import { Converter } from 'opencc-js/t2cn';

/** Accents, the vowel marks of Arabic and Hebrew, the tatweel, and what is not seen, such as a soft hyphen. The marks of kana and of Indic scripts are letters. */
const ignored =
  /[[\p{M}&&[[\p{sc=Inherited}--[\u3099-\u309a]]\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Cyrillic}]]\p{DI}\u0640]/v;
/** Letters that keyboards and habits write in two ways. */
const sameAs: Partial<Record<string, string>> = { ي: 'ی', ى: 'ی', ك: 'ک', ة: 'ه', ٱ: 'ا', ς: 'σ' };

let toSimplified: ((text: string) => string) | undefined;

/** Each is folded by itself, so that a part of a text folds as it does within the whole. */
function foldCharacter(character: string): string {
  if (ignored.test(character)) return '';
  if (/[\p{sc=Latin}\p{Nd}]/u.test(character)) return anyAscii(character).toLowerCase();
  if (!/\p{sc=Han}/u.test(character)) return sameAs[character] ?? character;
  toSimplified ??= Converter({ from: 'tw', to: 'cn' });
  // Twice, since a few simplified characters, such as 么, are also traditional ones that have a simpler form.
  return toSimplified(toSimplified(character));
}

const folded = new LRUCache<string, string>({ max: 20_000, memoMethod: foldCharacter });

/** Text without the differences that a search should not see: of case, accents, width, digits, and traditional Chinese. */
export const fold = (text: string): string =>
  text
    // They would become letters of the word before them.
    .replace(/[™℠]/g, ' ')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\P{ASCII}/gu, (character) => folded.memo(character))
    .normalize('NFC');
