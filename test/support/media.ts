import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { localEnvironments } from '#local-stack';
import { withFolder } from '#platform';
import { ensureEnvironment } from '#toolchain';

export const mediaPath = [await ensureEnvironment(localEnvironments.media), process.env.PATH].join(delimiter);

/** For a test that calls the engines itself. */
export const useMediaPrograms = () => void (process.env.PATH = mediaPath);

export const runMedia = (program: string, args: string[], input?: Buffer) =>
  execFileSync(program, args, { input, env: { PATH: mediaPath }, maxBuffer: 1e9, stdio: 'pipe' });

/** What ffmpeg writes with these options, which are split at spaces. */
export const makeMedia = (options: string, extension: string) =>
  withFolder(async (folder) => {
    runMedia('ffmpeg', [...options.split(' '), join(folder, `out.${extension}`)]);
    return readFileSync(join(folder, `out.${extension}`));
  });

export interface PdfPage {
  content: string;
  /** By the names F1, F2 and so on. */
  fonts: string[];
  width?: number;
  annotations?: string[];
}

export const standardFont = (name: string) => `<</Type/Font/Subtype/Type1/BaseFont/${name}>>`;

/** A font that is not embedded, whose text is written by `utf16`. */
export function cjkFont(name: string, collection: 'Japan1' | 'GB1' | 'CNS1' | 'Korea1', direction = 'H') {
  const map = { Japan1: 'UniJIS', GB1: 'UniGB', CNS1: 'UniCNS', Korea1: 'UniKS' }[collection];
  const descriptor = `<</Type/FontDescriptor/FontName/${name}/Flags 6/FontBBox[0 -200 1000 900]/ItalicAngle 0/Ascent 880/Descent -120/StemV 80>>`;
  const glyphs = `<</Type/Font/Subtype/CIDFontType0/BaseFont/${name}/CIDSystemInfo<</Registry(Adobe)/Ordering(${collection})/Supplement 2>>/FontDescriptor${descriptor}>>`;
  return `<</Type/Font/Subtype/Type0/BaseFont/${name}/Encoding/${map}-UCS2-${direction}/DescendantFonts[${glyphs}]>>`;
}

export const utf16 = (text: string) => `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;

/** Its pages are 300 points high. */
export function pdfOf(pages: PdfPage[]) {
  const notes = pages.flatMap(({ annotations = [] }) => annotations);
  const referenceTo = (note: string) => `${3 + 2 * pages.length + notes.indexOf(note)} 0 R`;
  const objects = pages.flatMap(({ content, fonts, width = 600, annotations = [] }, index) => {
    const resources = `<</Font<<${fonts.map((font, at) => `/F${at + 1}${font}`).join('')}>>>>`;
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${width} 300]/Contents ${4 + 2 * index} 0 R/Resources${resources}/Annots[${annotations.map(referenceTo).join(' ')}]>>`,
      `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    ];
  });
  const all = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ')}]>>`,
    ...objects,
    ...notes,
  ];
  return Buffer.from(
    `%PDF-1.4\n${all.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('')}trailer<</Root 1 0 R>>\n%%EOF`,
    'latin1',
  );
}

/** A PDF with a line of text on each page. */
export const makePdf = (lines: string[]) =>
  pdfOf(
    lines.map((text, index) => ({
      content: `BT /F1 14 Tf 20 150 Td (${text}) Tj ET`,
      fonts: [standardFont('Helvetica')],
      width: 600 + 100 * index,
    })),
  );
