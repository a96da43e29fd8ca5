import { MIMEType, stripVTControlCharacters } from 'node:util';
import sniffEncoding from 'html-encoding-sniffer';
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

export interface EncodingHints {
  /** What the file's server said. Servers name a default whatever the file holds, so Unicode and a page's own tag win. */
  declared?: string | null;
  /** It may name its encoding in a `meta` tag. */
  isMarkup?: boolean;
}

const isUnicode = (encoding: string): boolean => encoding.startsWith('utf-');

export function encodingOf(
  bytes: Buffer,
  { declared, isMarkup }: EncodingHints = {},
): { name: string; isGuess: boolean } {
  const stated = sniffEncoding(bytes, { xml: !isMarkup, defaultEncoding: '' }).toLowerCase();
  if (stated && stated !== 'replacement') return { name: stated, isGuess: false };
  const options = { includeEncodings: Object.keys(labels), compatNames: false, maxBytes: bytes.length || 1 };
  const name = labels[chardet.detect(bytes, options).encoding ?? ''] ?? 'utf-8';
  if (isUnicode(name)) return { name, isGuess: false };
  return { name: declared || name, isGuess: !declared };
}

/** The encoding that a Content-Type header names, unless that is Unicode, which the bytes show by themselves. */
export function declaredEncoding(contentType: string): string | undefined {
  try {
    const { encoding } = new TextDecoder(new MIMEType(contentType).params.get('charset') ?? undefined);
    return isUnicode(encoding) ? undefined : encoding;
  } catch {
    // The header is malformed, or names no encoding that browsers know.
    return undefined;
  }
}

export function decodeText(bytes: Buffer, hints?: EncodingHints): { text: string; note?: string } {
  const { name, isGuess } = encodingOf(bytes, hints);
  return {
    text: tidy(new TextDecoder(name).decode(bytes)),
    note: isGuess ? `the file does not say how its letters are encoded, and ${name} is a guess` : undefined,
  };
}

/** JSON with the characters that its escapes stand for. It may be cut short, or be one value on each line. */
export const unescapeJson = (json: string): string =>
  tidy(json.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`) as string));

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
