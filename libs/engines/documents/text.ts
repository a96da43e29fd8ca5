import { stripVTControlCharacters } from 'node:util';
import { chardet } from 'jschardet';

/** Without control characters, which PostgreSQL refuses or nobody wants. */
export const tidy = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .toWellFormed()
    .trim();

/** The encodings that are told apart: by the detector's names, the labels of the Encoding Standard. */
const labels: Partial<Record<string, string>> = {
  ...Object.fromEntries(
    [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257].map((page) => [`cp${page}`, `windows-${page}`]),
  ),
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'iso8859-2': 'iso-8859-2',
  'koi8-r': 'koi8-r',
  cp932: 'shift_jis',
  euc_jis_2004: 'euc-jp',
  iso2022_jp_2: 'iso-2022-jp',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp949: 'euc-kr',
};

/** A few accents fit several code pages about as well. The commonest is then the best guess, and it is called one. */
export function encodingOf(bytes: Buffer): { name: string; isGuess: boolean } {
  const options = {
    includeEncodings: Object.keys(labels),
    compatNames: false,
    ignoreThreshold: true,
    maxBytes: bytes.length || 1,
  };
  const ranked = chardet.detectAll(bytes, options);
  const close = ranked.filter(({ confidence }) => confidence >= 0.5 * (ranked[0]?.confidence ?? 0));
  const isGuess = close.length > 1;
  const best = close.find(({ encoding }) => encoding === 'cp1252') ?? close[0];
  // The detector has one name for both byte orders that have a mark.
  return {
    name: bytes.toString('hex', 0, 2) === 'feff' ? 'utf-16be' : (labels[best?.encoding ?? ''] ?? 'utf-8'),
    isGuess,
  };
}

export function decodeText(bytes: Buffer): { text: string; note?: string } {
  const { name, isGuess } = encodingOf(bytes);
  return {
    text: tidy(new TextDecoder(name).decode(bytes)),
    note: isGuess ? `the file does not say how its letters are encoded, and ${name} is a guess` : undefined,
  };
}

/** The first `limit` characters of some pages, and what that leaves out. */
export function withinLimit(pages: string[], limit: number, pageCount?: number): { pages: string[]; note?: string } {
  let room = limit;
  const last = pages.findIndex(({ length }) => {
    room -= length;
    return room < 0;
  });
  if (last < 0) return { pages };
  const extent = pageCount ? `, which end on page ${last + 1} of ${pageCount},` : '';
  return {
    pages: [...pages.slice(0, last), (pages[last] ?? '').slice(0, room).toWellFormed()],
    note: `only the first ${limit} characters${extent} are searched. SAFELIGHT_MAX_TEXT_LENGTH sets that limit`,
  };
}
