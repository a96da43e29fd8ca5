import { writeFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { ExifReader } from '#exif';
import { inspect, makeProxies, opaquePixels, qualityOf, toSquare, toJpeg } from '#imaging';
import { ImageTextEncoder, InferenceModels, Summarizer } from '#inference';
import { pictureModel } from '#inference/models';
import { withFolder, type Settings } from '#platform';
import { useMediaPrograms } from '../support/media.js';
import { seconds } from './measure.js';

/** The decoding and the model calls of every default stage, with no service around them. */
export async function timeBareIngest(settings: Settings, photos: Buffer[]) {
  useMediaPrograms();
  const [models, exif] = [new InferenceModels(settings), new ExifReader()];
  const encoder = await ImageTextEncoder.forPictures(pictureModel(settings), settings);

  async function analyse(file: Buffer, step = (_: string, work: () => Promise<unknown>) => work()) {
    let small, large, faces;
    await step('proxies', async () => {
      const { proxies, smallest } = await makeProxies(file, await inspect(file, settings.maxSourcePixels));
      [small, large] = [await opaquePixels(smallest, 800), await opaquePixels(proxies[1]?.bytes ?? file, 2048)];
    });
    await step('exif', () =>
      withFolder((folder) => (writeFileSync(`${folder}/file`, file), exif.read(`${folder}/file`, 'file'))),
    );
    await step('quality', async () => qualityOf(small));
    await step('embed', async () => encoder.encode(await toSquare(small, encoder.model.picture)));
    await step('faces', async () => (faces = await models.faces.run(large)));
    await step('expressions', () =>
      Promise.all(faces.map(async ({ box }) => encoder.encode(await toSquare(large, encoder.model.picture, box)))),
    );
    await step('ocr', () => models.ocr.run(large));
    await step('summarize', () => new Summarizer(settings, models).ofPicture(small, () => toJpeg(small)));
  }

  await analyse(photos[0]);
  // Eight at a time, so that it batches and keeps every core busy too.
  const figures = { 'all.bareSeconds': await seconds(() => pLimit(8).map(photos, (file) => analyse(file))) };
  // Each stage by itself, since side by side they wait for each other.
  for (const file of photos)
    await analyse(file, async (stage, work) => {
      figures[`ms.${stage}`] = (figures[`ms.${stage}`] ?? 0) + (1000 * (await seconds(work))) / photos.length;
    });
  await Promise.all([encoder.close(), exif.close(), models.onApplicationShutdown()]);
  return figures;
}
