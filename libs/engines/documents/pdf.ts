import { StringDecoder } from 'node:string_decoder';
import { blameFile, runTool, streamTool, ToolFailed, type ToolLimits } from '#platform';
import { isSetByCharacter, joinCharacters, joinWrappedLines } from './cjk.js';
import { tidy } from './text.js';

async function unreadable(error: unknown): Promise<never> {
  if (!(error instanceof ToolFailed)) throw error;
  const isEncrypted = /password/i.test(error.output);
  const problem = isEncrypted ? 'encrypted, and needs a password' : 'damaged, and cannot be read';
  return blameFile(error, `The PDF is ${problem}`);
}

export async function countPages(path: string, limits: ToolLimits): Promise<number> {
  const info = await runTool('pdfinfo', [path], limits).catch(unreadable);
  // The last such line, since the title comes first and can hold anything.
  return Number([...info.toString().matchAll(/^Pages:\s+(\d+)$/gm)].at(-1)?.[1] ?? 0);
}

/** The text layer of each page, until it is past `maxLength`. */
export async function pagesOf(path: string, maxLength: number, limits: ToolLimits): Promise<string[]> {
  const pages = await extractText(path, [], maxLength, limits);
  // Poppler reads such a page from left to right. Its characters are stored in the order in which they were written.
  const asStored = pages.some(isSetByCharacter) ? await extractText(path, ['-raw'], 2 * maxLength, limits) : [];
  return pages.map((text, index) =>
    isSetByCharacter(text) ? joinCharacters(asStored[index] ?? text) : joinWrappedLines(text),
  );
}

async function extractText(path: string, options: string[], maxLength: number, limits: ToolLimits): Promise<string[]> {
  const decoder = new StringDecoder();
  let text = '';
  try {
    for await (const chunk of streamTool('pdftotext', [...options, '-enc', 'UTF-8', path, '-'], limits)) {
      text += decoder.write(chunk);
      if (text.length > 2 * maxLength) break;
    }
  } catch (error) {
    await unreadable(error);
  }
  return text.replace(/\f$/, '').split('\f').map(tidy);
}

/** In square inches: a smaller image is an icon, and a larger one fills its page. */
const leastImageArea = 1.5;
const pageArea = 60;
/** A scan with this much text has been through OCR already. */
const recognizedLength = 300;

/** The pages, from 1, whose images may hold text that their text layers lack. An image on many pages is a logo or a background. */
export async function pagesWithImages(path: string, pages: string[], limits: ToolLimits): Promise<number[]> {
  const list = await runTool('pdfimages', ['-list', '-l', String(pages.length), path], limits).catch(unreadable);
  const images = list
    .toString()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , type]) => type === 'image' || type === 'stencil')
    .map((cells, index) => {
      const [page, width, height, across, down] = [0, 3, 4, -4, -3].map((column) => Number(cells.at(column)));
      const area = ((width ?? 0) / (across ?? 1)) * ((height ?? 0) / (down ?? 1));
      return { page: page ?? 0, object: cells[10] === '[inline]' ? index : cells[10], area };
    });
  const unique = [...Map.groupBy(images, ({ object }) => object).values()].flatMap((uses) =>
    uses.length < 3 ? uses : [],
  );
  return Array.from(
    Map.groupBy(unique, ({ page }) => page),
    ([page, own]) => {
      const area = own.reduce((sum, image) => sum + image.area, 0);
      return area >= leastImageArea && (area < pageArea || (pages[page - 1]?.length ?? 0) < recognizedLength)
        ? page
        : [];
    },
  ).flat();
}

/** A page, counted from 1, as a JPEG whose long side is `side`. */
export function renderPage(path: string, page: number, side: number, limits: ToolLimits): Promise<Buffer> {
  const options = [
    '-f',
    String(page),
    '-l',
    String(page),
    '-cropbox',
    '-scale-to',
    String(side),
    '-jpeg',
    '-jpegopt',
    'quality=95',
  ];
  const { FONTCONFIG_FILE } = process.env;
  const env = FONTCONFIG_FILE ? { FONTCONFIG_FILE } : undefined;
  return runTool('pdftoppm', [...options, path], { ...limits, env }).catch(unreadable);
}
