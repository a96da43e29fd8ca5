import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runTool, withFolder } from '#platform';
import type { GreyLine } from './grey-line.js';

export interface LineText {
  text: string;
  /** From 0 to 1. */
  confidence: number;
}

/** The mean over the letters of each line, from Tesseract's table of words. */
function confidencesIn(table: string, lineCount: number): number[] {
  const rows = table.split('\n').map((row) => row.split('\t'));
  const byLine = Map.groupBy(
    rows.filter(([level]) => level === '5'),
    ([, page]) => Number(page) - 1,
  );
  return Array.from({ length: lineCount }, (_, index) => {
    const words = (byLine.get(index) ?? []).map((cells) => ({
      percent: Number(cells.at(-2)),
      letters: cells.at(-1)?.length ?? 0,
    }));
    const letters = words.reduce((sum, word) => sum + word.letters, 0);
    return words.reduce((sum, word) => sum + word.percent * word.letters, 0) / (100 * Math.max(1, letters));
  });
}

/** Reads lines in one run. Among several languages, Tesseract picks word by word. */
export function readWithTesseract(lines: GreyLine[], languages: string[]): Promise<LineText[]> {
  if (lines.length === 0) return Promise.resolve([]);
  return withFolder(async (folder) => {
    const pathOf = (index: number): string => join(folder, `${index}.pgm`);
    for (const [index, { width, height, data }] of lines.entries())
      await writeFile(pathOf(index), [`P5 ${width} ${height} 255\n`, data]);
    await writeFile(join(folder, 'list'), lines.map((_, index) => `${pathOf(index)}\n`).join(''));
    // It would put a space after each letter of Korean and Thai. In Arabic and Hebrew this setting loses one.
    const spaces = `preserve_interword_spaces=${Number(languages.some((language) => /kor|tha/.test(language)))}`;
    const variables = ['tessedit_do_invert=0', 'tessedit_create_tsv=1', 'tessedit_create_txt=1', spaces];
    // Mode 13 takes each picture for one line. The others look for it first, and miss many in Arabic.
    const options = ['-l', languages.join('+'), '--psm', '13', ...variables.flatMap((variable) => ['-c', variable])];
    const limits = { seconds: 30 + lines.length, env: { OMP_THREAD_LIMIT: '1' }, writesTo: folder };
    await runTool('tesseract', [join(folder, 'list'), join(folder, 'read'), ...options], limits);

    const texts = (await readFile(join(folder, 'read.txt'), 'utf8')).split('\f');
    return confidencesIn(await readFile(join(folder, 'read.tsv'), 'utf8'), lines.length).map((confidence, index) => ({
      // It puts marks of direction around words, and writes Greek's mu as the sign for micro.
      text: (texts[index] ?? '')
        .normalize('NFKC')
        .replace(/[\u200e\u200f]/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
      confidence,
    }));
  });
}
