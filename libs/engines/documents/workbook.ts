import { unzipSync, zipSync } from 'fflate';

/** The parser's own limit. It is left to refuse a larger workbook. */
const maxUnpackedBytes = 512 * 1024 ** 2;
const rowEnd = '</row>';

/** An XLSX file with only the rows that hold its first values. None if it has no more than that, or cannot be unpacked. */
export function firstRowsOf(workbook: Buffer, maxValues: number): Buffer | undefined {
  // No value takes less than a byte, however well it is compressed.
  if (workbook.length <= maxValues) return undefined;
  const parts = unpack(workbook);
  let values = 0;
  let isCut = false;
  for (const [name, part] of Object.entries(parts).filter(([path]) => /^xl\/worksheets\/[^/]+\.xml$/.test(path))) {
    const sheet = Buffer.from(part.buffer, part.byteOffset, part.length);
    for (let start = 0, end = sheet.indexOf(rowEnd); end >= 0; start = end, end = sheet.indexOf(rowEnd, end + 1)) {
      values += sheet.toString('latin1', start, end).match(/<\/(v|is)>/g)?.length ?? 0;
      if (values <= maxValues) continue;
      parts[name] = Buffer.concat([sheet.subarray(0, end), Buffer.from(`${rowEnd}</sheetData></worksheet>`)]);
      isCut ||= sheet.includes(rowEnd, end + 1);
      break;
    }
  }
  return isCut ? Buffer.from(zipSync(parts, { level: 0 })) : undefined;
}

function unpack(workbook: Buffer): Record<string, Uint8Array> {
  let size = 0;
  try {
    return unzipSync(workbook, {
      filter({ name, originalSize }) {
        if (!/\.(xml|rels)$/.test(name)) return false;
        size += originalSize;
        if (size > maxUnpackedBytes) throw new RangeError('The workbook is too large');
        return true;
      },
    });
  } catch {
    // The parser says what is wrong with it.
    return {};
  }
}
