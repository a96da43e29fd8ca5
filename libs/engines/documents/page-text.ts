/** Letters and digits alone, since readers differ in spaces, hyphens and ligatures. */
const bare = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const leastKeyLength = 6;
const keyLength = 24;
const lookAhead = 8000;

/**
 * Spreads a document's text over its pages, by where each line begins in the text of its PDF. That text cannot serve by
 * itself: it shows deleted words, cuts off cells and leaves out notes. A line that is not found stays with the one before.
 */
export function paginate(text: string, laidOut: string[]): string[] {
  const printed = laidOut.map(bare);
  const whole = printed.join('');
  const pages = (laidOut.length > 0 ? laidOut : ['']).map((): string[] => []);
  let page = 0;
  let pageEnd = printed[0]?.length ?? 0;
  let at = 0;
  for (const line of text.split('\n')) {
    const key = bare(line.slice(0, 200)).slice(0, keyLength);
    const found = key.length < leastKeyLength ? -1 : whole.slice(at, at + lookAhead).indexOf(key);
    if (found >= 0) {
      while (at + found >= pageEnd) {
        page++;
        pageEnd += printed[page]?.length ?? Infinity;
      }
      at += found + key.length;
    }
    pages[page]?.push(line);
  }
  return pages.map((lines) => lines.join('\n').trim());
}

const shingleLength = 12;

/**
 * A page's own text, and then the lines that OCR has found beyond it. Where its own reads as nonsense and OCR has found
 * something else in its place, it is left out.
 */
export function withRecognized(own: string, recognized: string): string {
  const known = bare(own);
  const isNew = (line: string): boolean => {
    const shingles = bare(line).match(new RegExp(`.{1,${shingleLength}}`, 'gu')) ?? [];
    const repeated = shingles.filter((shingle) => known.includes(shingle)).join('');
    return repeated.length <= shingles.join('').length / 2;
  };
  const added = recognized.split('\n').filter(isNew).join('\n');
  const isRefuted =
    isScrambled(own) &&
    !isScrambled(recognized) &&
    bare(added).length > 0.7 * Math.max(known.length, bare(recognized).length);
  return isRefuted ? recognized : `${own}\n${added}`.trim();
}

/** A comment that is typed onto the page is in its text already. */
export function withComments(own: string, comments = ''): string {
  const known = comments && bare(own);
  const added = comments.split('\n').filter((line) => !known.includes(bare(line)));
  return [own, ...added].join('\n').trim();
}

/** A font with no map to Unicode gives private codes, which mean nothing. */
export const withoutJunk = (text: string): string => text.replace(/[\p{Co}\uFFFD]/gu, '').trim();

/**
 * A font with a wrong map to Unicode gives other letters than it draws. In any language of the Latin script, ten plain
 * letters make up about half of a text or more, and few wrong maps keep that so.
 */
function isScrambled(text: string): boolean {
  const latin = text.match(/\p{sc=Latin}/gu)?.length ?? 0;
  const commonest = text.match(/[aeilnorstu]/gi)?.length ?? 0;
  // Vietnamese is the exception, with marks on most of its vowels.
  if (/[\u1ea0-\u1ef9]/.test(text.normalize())) return false;
  return latin >= 20 && latin > bare(text).length / 2 && commonest < 0.45 * latin;
}

/** A page with next to no text of its own is taken to be a scan. So is one whose text is mostly not letters, or the wrong ones. */
export function isIllegible(text: string): boolean {
  const marks = text.replace(/[\s._-]/g, '').length;
  const letters = bare(text).length;
  return text.length < 20 || letters < 0.5 * marks || isScrambled(text);
}
