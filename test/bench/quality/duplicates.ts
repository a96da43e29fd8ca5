import { readdirSync } from 'node:fs';
import pLimit from 'p-limit';
import sharp from 'sharp';
import { sample, samplesFolder } from '../../support/samples.js';
import type { Stack } from '../../support/stack.js';
import { mean } from '../measure.js';
import { dataSet, evenly, imageNet } from './data.js';

const cropped =
  (left: number, top: number, right: number, bottom: number) =>
  (image, { width, height }) =>
    image.extract({
      left: Math.round(left * width),
      top: Math.round(top * height),
      width: Math.floor((1 - left - right) * width),
      height: Math.floor((1 - top - bottom) * height),
    });

/** Each photo gets one copy, so that none is found by way of another. */
const edits = {
  resized: [
    (image, { width }) => image.resize(width >> 1).jpeg(),
    (image) => image.resize(200, 200, { fit: 'inside' }).webp(),
  ],
  saved: [(image) => image.jpeg({ quality: 30 }), (image) => image.webp({ quality: 50 })],
  cropped: [
    cropped(0.05, 0.05, 0.05, 0.05),
    cropped(0.1, 0, 0, 0.07),
    cropped(0, 0.15, 0, 0),
    cropped(0.08, 0.1, 0.1, 0.06),
  ],
};

/** Different photos that look alike: one man at the same lecterns, and pages of one layout with other figures. */
async function lookalikes() {
  const lfw = dataSet('lfw');
  const page = (seed: number) => {
    const rows = Array.from(
      { length: 12 },
      (_, row) =>
        `<text x="60" y="${160 + 45 * row}">Item ${(seed * 7919 + row * 104_729) % 99_991} ${'x'.repeat((seed * row) % 9)}</text>`,
    );
    return sharp(
      Buffer.from(
        `<svg width="600" height="800" font-size="20"><rect width="600" height="800" fill="white"/><text x="60" y="80" font-size="40">Invoice ${seed}</text>${rows.join('')}</svg>`,
      ),
    )
      .png()
      .toBuffer();
  };
  const shots = lfw
    ?.list('Tony_Blair')
    .slice(0, 100)
    .map((name) => lfw.read(`Tony_Blair/${name}`));
  return [...(shots ?? []), ...(await Promise.all([1, 2, 3, 4, 5, 6].map(page)))];
}

export async function measureDuplicates(stack: Stack) {
  const [tenant, classes] = [await stack.tenant(), imageNet()];
  const photos = [
    ...readdirSync(`${samplesFolder}/photos`).map((name) => sample(`photos/${name}`)),
    ...(classes ? evenly(classes, 146).map((read) => read()) : []),
  ];
  const kinds = Object.entries(edits).flatMap(([kind, list]) => list.map((edit) => ({ kind, edit })));
  await pLimit(4).map([...photos, ...(await lookalikes())], async (photo, at) => {
    await tenant.upload(photo, { name: String(at) });
    if (at >= photos.length) return;
    const image = sharp(photo, { autoOrient: true });
    await tenant.upload(await kinds[at % kinds.length].edit(image, (await image.metadata()).autoOrient).toBuffer(), {
      name: String(at),
    });
  });

  while ((await tenant.get('/v1/duplicates?limit=1')).body.pendingCount > 0);
  const groups: string[][] = [];
  for (const page of [1, 2, 3])
    groups.push(
      ...(await tenant.get(`/v1/duplicates?page=${page}`)).body.groups.map(({ assets }) =>
        assets.map((asset) => asset.originalName),
      ),
    );
  const found = photos.map((_, at) =>
    Number(groups.some((names) => names.filter((name) => name === String(at)).length === 2)),
  );
  const wrong = groups.filter((names) => new Set(names).size > 1);
  for (const names of wrong) console.error(`Different photos in one group: ${names.join(', ')}`);
  return {
    copies: photos.length,
    copiesFound: mean(found),
    ...Object.fromEntries(
      Object.keys(edits).map((kind) => [
        `copiesFound.${kind}`,
        mean(found.filter((_, at) => kinds[at % kinds.length].kind === kind)),
      ]),
    ),
    wrongDuplicateGroups: wrong.length,
  };
}
