import { inRowOrText, inThisRowOrText, type Library, type ShownAsset } from '#assets';
import { join, sql, type Sql } from '#platform';
import { maxMoments, type Moment, type Ranking } from './ranking.js';

const maxWords = 16;
const minTypoLength = 5;
const maxTypoLength = 24;
const start = '(^|[^[:alnum:]])';
const end = '($|[^[:alnum:]])';
/** Scripts that put no space between words. */
const unspaced =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

export function wordsOf(query: string): string[] {
  const all = query.split(/\s+/).filter(Boolean).slice(0, maxWords);
  const telling = all
    .map((word) => word.replace(/^["“]+|(?<![,?!"”])[,?!"”]+$/g, ''))
    .filter((word) => word && !/^(a|an|the|of|and|with|in|on)$/i.test(word));
  return telling.length > 0 ? telling : all;
}

/** A test of an indexed column begins with LIKE, which the trigram indexes serve. */
function contains(column: Sql, word: string, whole = false, isIndexed = true): Sql {
  const like = sql`${column} LIKE containing(${word})`;
  if (unspaced.test(word) || !/^[\p{L}\p{N}]/u.test(word)) return like;
  return sql`(${isIndexed ? like : sql`true`} AND ${column} ~ (${start} || literally(${word}) || ${whole ? end : ''}))`;
}

const keywords = sql`asset.keywords`;
const captions = sql`fold(asset.captions)`;
const body = sql`asset.body`;
const ownWords = sql`fold(concat_ws(chr(10), asset.original_name, asset.title, array_to_string(asset.tags || asset.people, chr(10))))`;

/** `also` is another test of a column, for a word that may be misspelt. */
function testsFor(word: string, also: (column: Sql) => Sql = () => sql`false`): [ofText: Sql, ofRow: Sql] {
  const inName = sql`(${keywords} LIKE containing(${word}) AND fold(asset.original_name) LIKE containing(${word}))`;
  const isIn = (column: Sql): Sql => sql`(${contains(column, word)} OR ${also(column)})`;
  return [isIn(body), sql`(${inName} OR ${isIn(keywords)} OR ${isIn(captions)} OR ${isIn(body)})`];
}

const matches = (library: Library, ...word: Parameters<typeof testsFor>): Sql =>
  inRowOrText(library, ...testsFor(...word));

/** Every word must be part of the file's name, or begin a word of anything else. What the tenant wrote ranks above what a model found. */
export function byKeywords(library: Library, words: string[]): Ranking {
  const weights = words.map(
    (
      word,
    ) => sql`CASE WHEN ${keywords} NOT LIKE containing(${word}) THEN CASE WHEN ${contains(captions, word)} THEN 0.9 ELSE 0.6 END WHEN ${contains(ownWords, word, true, false)} THEN 1
      WHEN ${contains(keywords, word, true)} THEN 0.85 ELSE 0.7 END`,
  );
  const tests = words.map((word) => matches(library, word));
  const rowTests = words.map((word) => inThisRowOrText(...testsFor(word)));
  const score = sql`(${join(weights, ' + ')}) / ${words.length}`;
  const where = join(tests, ' AND ');
  return { where, ofEach: join(rowTests, ' AND '), score, moments: (assets) => momentsWith(words, assets) };
}

/** It is a whole word of what the tenant wrote, of the file's captions, of the place or of the text. Labels are left out: they come from the vectors. */
export function hasWord(library: Library, word: string): Sql {
  const named = sql`${ownWords} || chr(10) || fold(coalesce(asset.location_string, ''))`;
  const inBody = contains(body, word, true);
  const inKeywords = sql`${keywords} LIKE containing(${word}) AND ${contains(sql`(${named})`, word, true)}`;
  return inRowOrText(library, inBody, sql`((${inKeywords}) OR ${contains(captions, word, true)} OR ${inBody})`);
}

/** The whole query is in the name or the title, or is a tag or a person. */
export function isExactly(query: string): Sql {
  return sql`${keywords} LIKE containing(${query}) AND ${contains(ownWords, query, true)}`;
}

/** "dogs" for "dog". A longer word's "s" is forgiven as any other slip is. */
export const isShortPlural = (word: string): boolean => /^[a-z]{3}s$/i.test(word);

export const mayBeMistyped = (word: string): boolean =>
  /^\p{L}+$/u.test(word) && !unspaced.test(word) && word.length >= minTypoLength && word.length <= maxTypoLength;

/** Patterns for a word with one letter added, dropped, changed or swapped with the next. The first letter is taken to be right. */
export function nearSpellings(word: string): string[] {
  const letters = Array.from(word);
  const spell = (at: number, dropped: number, ...put: string[]): string =>
    letters.toSpliced(at, dropped, ...put).join('');
  const typos = letters.flatMap((letter, at) =>
    at === 0 ? [] : [spell(at, 0, '.'), spell(at, 1, '.?'), spell(at, 2, letters[at + 1] ?? '', letter)],
  );
  return [`${word}.`, ...typos];
}

/** For when nothing matches as it was typed. The words must be folded already. */
export function byNearKeywords(library: Library, words: string[]): Ranking {
  const either = (word: string): Sql => matches(library, word, (column) => contains(column, word.slice(0, -1), true));
  const near = (word: string): Sql => {
    // One slip leaves one end of the word or the other whole.
    const middle = word.length >> 1;
    const pattern = `${start}(${nearSpellings(word).join('|')})${end}`;
    const within = (column: Sql): Sql =>
      sql`((${column} LIKE containing(${word.slice(0, middle)}) OR ${column} LIKE containing(${word.slice(middle + 1)})) AND ${column} ~ ${pattern})`;
    return matches(library, word, within);
  };
  const tests = words.map((word) => {
    if (mayBeMistyped(word)) return near(word);
    return isShortPlural(word) ? either(word) : matches(library, word);
  });
  return { where: join(tests, ' AND '), score: sql`0.5` };
}

export const plain = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** The pages, or the lines of a transcript, that hold the most of the words. */
export function momentsWith(words: string[], assets: ShownAsset[]): Promise<Map<string, Moment[]>> {
  const wanted = words.map(plain);
  const of = ({ pages, pageCount, transcript }: ShownAsset): Moment[] =>
    (transcript ?? (pageCount && pages ? pages.map((text, index) => ({ page: index + 1, text })) : []))
      .flatMap((place) => {
        const folded = plain(place.text);
        const found = wanted.map((word) => folded.indexOf(word)).filter((at) => at >= 0);
        const from = Math.max(0, Math.min(...found) - 80);
        if (found.length === 0) return [];
        const excerpt = place.text.slice(from, from + 300).toWellFormed();
        return { ...place, text: excerpt.trim(), score: found.length / wanted.length };
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, maxMoments);
  return Promise.resolve(new Map(assets.map((asset) => [asset.id, of(asset)])));
}
