import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '#toolchain';

/** The programs that read users' files. `docker/system-packages.sh` gives the images the same. */
export const media: Environment = {
  name: 'media',
  title: 'ffmpeg, Poppler, Tesseract and fonts',
  conda: [
    'ffmpeg=*=gpl*',
    'poppler',
    'tesseract',
    'perl',
    'libjemalloc',
    'font-ttf-dejavu',
    'font-ttf-noto',
    'font-ttf-noto-cjk',
    'font-ttf-noto-emoji',
  ],
  // conda-forge has the Liberation fonts only in this package for R.
  condaData: ['r-fontliberation'],
  finish(prefix) {
    useLiberation(prefix);
    mendPopplerDataPath(prefix);
  },
};

/** They have the widths of Arial, Times and Courier. Noto's package has the same designs, but only their italics. */
function useLiberation(prefix: string): void {
  const fonts = join(prefix, 'fonts');
  for (const name of readdirSync(fonts)) if (/^(Arimo|Tinos|Cousine)-/.test(name)) rmSync(join(fonts, name));
  cpSync(join(prefix, 'lib/R/library/fontLiberation/fonts/liberation-fonts'), fonts, {
    recursive: true,
    filter: (path) => !path.endsWith('.woff'),
  });
}

/** conda leaves this much room in a binary for the folder that it is installed in, and fills what is left with NULs. */
const placeholderBytes = 255;

/**
 * Since release 25, Poppler takes those NULs for part of the path of its character maps, finds none, and drops Chinese,
 * Japanese and Korean text. Slashes in their place name the same folder.
 */
function mendPopplerDataPath(prefix: string): void {
  const library = join(prefix, 'lib/libpoppler.so');
  if (!existsSync(library)) return;
  const path = Buffer.from(join(prefix, 'share/poppler'));
  const padded = Buffer.concat([path, Buffer.alloc(placeholderBytes - Buffer.byteLength(prefix))]);
  const bytes = readFileSync(library);
  const at = bytes.indexOf(padded);
  if (at >= 0) writeFileSync(library, bytes.fill('/', at + path.length, at + padded.length));
}
