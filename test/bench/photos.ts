import { readdirSync } from 'node:fs';
import sharp from 'sharp';
import { sample, samplesFolder } from '../support/samples.js';
import { prepareTestModels } from '../support/test-models.js';

export const everyStage = { auto_tag: true, auto_summarize: true };

export const withAllModels = async () => ({
  SAFELIGHT_MODELS: process.env.SAFELIGHT_MODELS || (await prepareTestModels()),
});

/** Sixteen baseline JPEGs of 12 MP or more, as a camera saves them. Smaller samples are enlarged. */
export async function cameraPhotos() {
  const names = readdirSync(`${samplesFolder}/photos`).map((name) => `photos/${name}`);
  const photos: Buffer[] = [];
  for (const name of [...names, 'exif/empty-gps-tags-cat-16mp.jpg', 'faces/person-a-3-group-of-four.jpg']) {
    const image = sharp(sample(name), { autoOrient: true });
    const { width, height } = (await image.metadata()).autoOrient;
    const scale = Math.max(1, Math.sqrt(12e6 / (width * height)));
    const enlarged = image.resize(Math.ceil(width * scale)).keepExif();
    photos.push(await enlarged.jpeg({ quality: 92, progressive: false }).toBuffer());
  }
  return photos;
}
