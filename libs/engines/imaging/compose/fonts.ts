import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { log } from '#platform';

export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

// Arimo, Tinos and Cousine are the Liberation fonts under Debian's names.
const sans = ['Liberation Sans', 'Arimo'];
const serif = ['Liberation Serif', 'Tinos'];
const mono = ['Liberation Mono', 'Cousine'];

/** What is drawn for each name. Documents count on the widths of the fonts that they name and do not embed. */
const families = {
  'sans-serif': ['Noto Sans'],
  sans: ['Noto Sans'],
  serif: ['Noto Serif'],
  monospace: ['Noto Sans Mono'],
  emoji: ['Noto Color Emoji'],
  Arial: sans,
  Helvetica: sans,
  'Helvetica Neue': sans,
  Arimo: sans,
  Calibri: sans,
  Times: serif,
  'Times New Roman': serif,
  Tinos: serif,
  Cambria: serif,
  Garamond: serif,
  Georgia: serif,
  Courier: mono,
  'Courier New': mono,
  Cousine: mono,
  Consolas: mono,
  Symbol: ['DejaVu Sans'],
  ZapfDingbats: ['DejaVu Sans'],
};

/** Colour emoji are bitmaps of one size, which fontconfig scales only when it is told how. */
const factor = '<name>pixelsizefixupfactor</name>';
const scaleBitmaps = `<match target="font"><test name="outline"><bool>false</bool></test>
  <edit name="pixelsizefixupfactor"><divide><name target="pattern">pixelsize</name><name target="font">pixelsize</name></divide></edit>
  <edit name="matrix"><matrix>${factor}<double>0</double><double>0</double>${factor}</matrix></edit>
  <edit name="size"><divide><name>size</name>${factor}</divide></edit></match>`;

/**
 * Makes captions, SVG and the pages of PDFs use the fonts in these folders and no others, so that they look the same
 * everywhere. Call it before any text is drawn.
 */
export function useFonts(folders: string[]): void {
  const hasFonts = (folder: string): boolean => {
    try {
      return readdirSync(folder).length > 0;
    } catch {
      return false;
    }
  };
  if (!folders.some(hasFonts)) log.warn(`SAFELIGHT_FONTS has no fonts (${folders.join()}), so text cannot be drawn`);
  const aliases = Object.entries(families).map(
    ([name, fonts]) =>
      `<alias binding="same"><family>${name}</family><prefer>${fonts.map((font) => `<family>${font}</family>`).join('')}</prefer></alias>`,
  );
  const fallback = '<match><edit name="family" mode="append_last"><string>Noto Sans</string></edit></match>';
  const places = [
    ...folders.map((folder) => `<dir>${escapeMarkup(folder)}</dir>`),
    `<cachedir>${escapeMarkup(join(tmpdir(), 'safelight-fonts'))}</cachedir>`,
  ];
  const path = join(tmpdir(), `safelight-fonts-${process.pid}.conf`);
  process.once('exit', () => rmSync(path, { force: true }));
  writeFileSync(path, `<fontconfig>${[...places, ...aliases, fallback, scaleBitmaps].join('')}</fontconfig>`);
  process.env.FONTCONFIG_FILE = path;
}
