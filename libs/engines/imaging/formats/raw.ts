import type { Sharp } from 'sharp';
import { readPreviews, readStructure } from '#exif';
import { BadInput, type Size } from '#platform';
import { open } from '../decode.js';
import type { Picture, Source } from '../picture.js';
import { magickDecode } from './magick.js';
import { sizeOf, withPath } from './source.js';

const turns: Partial<Record<number, number>> = { 3: 180, 5: 90, 6: 90, 7: 270, 8: 270 };
/** A preview with less than this share of each side has lost detail, and one of fewer pixels is only a thumbnail. */
const fullShare = 0.9;
const leastPreviewSide = 640;
/** No compression needs fewer bytes. LibRaw would fill in what is missing with black. */
const leastBytesPerPixel = 0.01;

async function largestPreview(source: Source): Promise<(Size & { image: Sharp }) | undefined> {
  const [{ orientation }, previews] = await withPath(source, (path) =>
    Promise.all([readStructure(path), readPreviews(path)]),
  );
  const turn = turns[orientation] ?? 0;
  for (const bytes of previews) {
    const image = open(bytes, undefined, { autoOrient: false });
    const { width, height } = (await image.metadata().catch(() => undefined)) ?? {};
    if (width && height)
      return { image: image.rotate(turn), ...(turn % 180 ? { width: height, height: width } : { width, height }) };
  }
  return undefined;
}

/**
 * A RAW file's picture, upright. The camera's own JPEG is quicker and has the colours that the photographer saw, so LibRaw
 * develops the sensor's data only where that is small.
 */
export async function openRaw(source: Source, { width, height }: Picture): Promise<Sharp> {
  const preview = await largestPreview(source);
  if (preview && preview.width >= fullShare * width && preview.height >= fullShare * height) return preview.image;
  try {
    if ((await sizeOf(source)) < leastBytesPerPixel * width * height)
      throw new BadInput('The RAW file has lost its pixel data, so it cannot be rendered');
    return open(await magickDecode(source, 'raw'));
  } catch (error) {
    // LibRaw does not know every camera's compression.
    if (preview && Math.max(preview.width, preview.height) >= leastPreviewSide) return preview.image;
    throw error;
  }
}
