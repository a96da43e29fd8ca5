import sharp, { type Sharp, type SharpOptions } from 'sharp';
import { blameFile, messageOf, Refusal, TimedOut } from '#platform';
import type { Picture, Source } from './picture.js';

// No picture is opened twice, so libvips's cache would only hold memory and files.
sharp.cache(false);
// Many pictures at once use the cores better than many threads on one.
sharp.concurrency(1);

// Only these decoders see users' bytes. SVG is read from memory alone, since from a file it could include the files
// beside it. The Ultra HDR loader is left out: the plain JPEG inside such a file decodes twice as fast.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({
  operation: ['Jpeg', 'Png', 'Webp', 'Nsgif', 'Tiff', 'Heif', 'SvgBuffer'].map((format) => `VipsForeignLoad${format}`),
});

/** Opens a picture upright. A file that is cut short or has stray bytes is read as far as it goes. */
export function open(source: Source, picture?: Pick<Picture, 'srgb'>, options: SharpOptions = {}): Sharp {
  // `inspect` has checked the size, with a better message. Converting sRGB to sRGB would cost 20 ms.
  const usual = { failOn: 'none', autoOrient: true, limitInputPixels: false } as const;
  return sharp(source, { ...usual, ignoreIcc: picture?.srgb ?? false, ...options });
}

/** A decoder's failure is the file's fault, unless it is the machine's. */
export async function decoding<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if ((error as Error).name === 'AbortError')
      throw new TimedOut('Decoding the picture took longer than the time limit');
    if (/^timeout/.test(messageOf(error)))
      throw new TimedOut('The render took longer than the time limit. Ask for a smaller or simpler one');
    const firstLine = messageOf(error).split('\n', 1)[0];
    const withoutPlaces = firstLine?.replace(/ `\S*'| @ \w+\/.*/g, '');
    const cause = withoutPlaces?.replace(/\S+ ?/g, (word) => (word.includes('safelight-') ? '' : word));
    return blameFile(error, `The picture is damaged or in a form that cannot be read: ${cause ?? ''}`);
  }
}
