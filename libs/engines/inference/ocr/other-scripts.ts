import type { Raster } from '../raster.js';
import { greyLineOf, type GreyLine } from './grey-line.js';
import { isSparse, type ReadLine } from './line-reader.js';
import { readWithTesseract, type LineText } from './tesseract.js';

/**
 * The scripts that PP-OCR's recognizer lacks in whole or in part, with Tesseract's models for each.
 * `docker/system-packages.sh` lists the models too.
 */
const scripts = {
  Cyrillic: ['rus', 'ukr'],
  Greek: ['ell'],
  Arabic: ['ara', 'fas'],
  Hebrew: ['heb'],
  Hangul: ['kor'],
  Thai: ['tha'],
  Devanagari: ['hin'],
};

const lettersOf = (script: string): string => `\\p{sc=${script}}`;
const foreignLetter = new RegExp(Object.keys(scripts).map(lettersOf).join('|'), 'gu');
const foreignLetters = (text: string): number => text.match(foreignLetter)?.length ?? 0;

/** The lines from which the script is told. */
const sampleSize = 4;
/** Tesseract is this sure of what it reads rightly, and seldom of a line in the wrong script. */
const sure = 0.85;
const likely = 0.7;

/** Its letters may be Greek or Cyrillic ones that have the shapes of Latin. */
const mayLookAlike = ({ text }: ReadLine): boolean => foreignLetters(text) > 1 || /^[ABCEHKMOPTXY ]{8,}$/.test(text);

/** PP-OCR is unsure of it, or has skipped letters. */
function isDoubtful(line: ReadLine, leastConfidence: number): boolean {
  const { confidence, length, thickness, likelihood } = line;
  // Textures give short patches, of which the detector is less sure.
  const isText = length > 1.5 * thickness && likelihood >= 0.8;
  return isText && (confidence < leastConfidence || isSparse(line) || mayLookAlike(line));
}

/** PP-OCR knows most of the Greek letters, whose capitals Tesseract takes for Cyrillic. A formula has them outside words. */
const isGreek = ({ text }: ReadLine): boolean =>
  (text.match(/(?<=\p{L})[ΘΞΣΨΩαβδζηθλμξσψω](?=\p{L})/gu)?.length ?? 0) >= 2;

const isForeign = ({ text }: LineText): boolean =>
  foreignLetters(text) >= Math.max(2, text.replace(/\P{L}/gu, '').length / 3);

/** Letters that only one language of a script has. The other's model takes them for its own, and is as sure. */
const ownLetters: Partial<Record<string, RegExp>> = { rus: /[ыэъё]/i, ukr: /[іїєґ]/i, fas: /[پچژگ]/ };
/** English leads for the capitals that it shares with Cyrillic and Greek. The Thai model has no words to be unsure of. */
const leads: Partial<Record<string, number>> = { eng: 0.01, tha: -0.08 };

interface Reading extends LineText {
  language: string;
}

const scoreOf = ({ language, text, confidence }: Reading): number =>
  confidence + (leads[language] ?? 0) + (ownLetters[language]?.test(text) ? 0.05 : 0);

const bestOf = (readings: Reading[]): Reading | undefined => readings.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];

const scriptOf = ({ language }: Reading): string[] | undefined =>
  Object.values(scripts).find((own) => own.includes(language));

/** The languages of the script that a line is in, if its reading is sure by itself, or far likelier than any in another. */
function scriptOfLine(readings: Reading[]): string[] | undefined {
  const best = bestOf(readings);
  if (!best || !isForeign(best) || foreignLetters(best.text) < 3) return undefined;
  const rival = bestOf(readings.filter((reading) => scriptOf(reading) !== scriptOf(best)));
  const lead = scoreOf(best) - (rival ? scoreOf(rival) : 0);
  return scoreOf(best) >= sure || (scoreOf(best) >= likely && lead >= 0.15) ? scriptOf(best) : undefined;
}

/** For each script that some of the lines are in, the language that reads them best. */
async function languagesOf(lines: GreyLine[]): Promise<string[]> {
  // One run settles most pictures, whose doubtful lines are blurred Latin or no text at all.
  const atOnce = await readWithTesseract(
    lines,
    Object.values(scripts).flatMap((own) => own.slice(0, 1)),
  );
  const promising = atOnce.filter((reading) => reading.confidence >= likely && isForeign(reading));
  const sample = lines.filter((_, index) => promising.some((reading) => reading === atOnce[index]));
  const seen = Object.entries(scripts).filter(([script]) =>
    promising.some(({ text }) => new RegExp(lettersOf(script), 'u').test(text)),
  );

  const readings = sample.map((): Reading[] => []);
  for (const language of ['eng', ...seen.flatMap(([, own]) => own)]) {
    const texts = await readWithTesseract(sample, [language]);
    for (const [index, text] of texts.entries()) readings[index]?.push({ ...text, language });
  }
  const byScript = Map.groupBy(readings, scriptOfLine);
  return Array.from(byScript).flatMap(([languages, lines]) => {
    const total = (language: string): number =>
      lines.flat().reduce((sum, reading) => sum + (reading.language === language ? scoreOf(reading) : 0), 0);
    return languages?.reduce((a, b) => (total(b) > total(a) ? b : a)) ?? [];
  });
}

/** Has Tesseract tell the script of the lines that PP-OCR is unsure of, and read again those that are in another. */
export async function readOtherScripts(picture: Raster, lines: ReadLine[]): Promise<ReadLine[]> {
  const longest = lines.filter((line) => isDoubtful(line, 0.88)).sort((a, b) => b.length - a.length);
  const told = await languagesOf(longest.slice(0, sampleSize).map((line) => greyLineOf(picture, line)));
  const languages = [...new Set([...told, ...(longest.some(isGreek) ? scripts.Greek : [])])];
  if (languages.length === 0) return lines;

  // Beside another script, fewer lines get the benefit of the doubt.
  const doubtful = lines.filter((line) => isDoubtful(line, 0.95));
  // Each language by itself reads best. The last run is for lines that mix scripts.
  const best = new Map<ReadLine, LineText>();
  for (const run of [...languages.map((language) => [language]), [...languages, 'eng']]) {
    const isCyrillic = run.some((language) => scripts.Cyrillic.includes(language));
    const open = doubtful.filter((line) => (best.get(line)?.confidence ?? 0) < sure && !(isCyrillic && isGreek(line)));
    const readings = await readWithTesseract(
      open.map((line) => greyLineOf(picture, line)),
      run,
    );
    for (const [index, line] of open.entries()) {
      const reading = readings[index];
      if (reading && isForeign(reading) && reading.confidence > (best.get(line)?.confidence ?? 0.5))
        best.set(line, reading);
    }
  }
  // The script is known by now, which makes a reading likelier than Tesseract says.
  return lines.map((line) => {
    const reading = best.get(line);
    return reading ? { ...line, text: reading.text, confidence: Math.max(likely, reading.confidence) } : line;
  });
}
