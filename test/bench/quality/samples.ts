import { readdirSync } from 'node:fs';
import pLimit from 'p-limit';
import { spokenSample, wordAccuracy } from '../../support/accuracy.js';
import { sample, samplesFolder } from '../../support/samples.js';
import type { Stack } from '../../support/stack.js';
import { mean, sum } from '../measure.js';

/** From the model-labelled descriptions in samples/SOURCES.md: the main subject, and the number of faces. */
export const pictures: Record<string, [subject: string, faces: number]> = {
  'photos/bench-24mp-bar-beer.jpg': ['beer', 1],
  'photos/bench-17mp-notebook-handwriting.jpg': ['notebook', 0],
  'photos/bench-12mp-book-flowers.jpg': ['book', 0],
  'photos/bench-12mp-pixel8-ultrahdr.jpg': ['rooftop', 0],
  'photos/cat-tabby-closeup.png': ['cat', 0],
  'photos/coffee-cup.png': ['coffee', 0],
  'photos/clock-motion-blur.png': ['clock', 0],
  'photos/dog-beagle.jpg': ['dog', 0],
  'photos/food-pizza.jpg': ['pizza', 0],
  'photos/dog-and-woman.jpg': ['dog', 1],
  'photos/car-front-wheel-trailcam.jpg': ['vehicle', 0],
  'photos/eiffel-tower.jpg': ['eiffel tower', 0],
  'photos/airplane-sky.jpg': ['airplane', 0],
  'photos/horse-jockey.jpg': ['horse', 1],
  'orientation/landscape-6.jpg': ['waterfall', 0],
  'exif/offset-plus3-gps-helsinki.jpg': ['sea', 0],
  'exif/empty-gps-tags-cat-16mp.jpg': ['cat', 0],
  'exif/no-offset-gps-tokyo.jpg': ['tokyo tower', 0],
  'exif/nul-padded-strings-rocks.jpg': ['rock formation', 0],
  'formats/iphone13-rotated-kitchen.heic': ['kitchen', 0],
  'formats/landscape-mountains.webp': ['mountain', 0],
  'formats/map-cmyk.jpg': ['map', 0],
  'formats/transparent-handwriting.png': ['handwriting', 0],
  'formats/truncated-elephants.jpg': ['elephant', 0],
};

/** Who is in each picture of faces/, from the left. */
export const peopleIn = (name: string) =>
  name.includes('group') ? ['x', 'y', 'a', 'z'] : name.includes('c-and-d') ? ['c', 'd'] : [name[7]];

/** Labels, faces, OCR and transcripts on the samples. */
export async function measureSamples(stack: Stack) {
  const tenant = await stack.tenant();
  const analyse = (path: string) =>
    tenant.upload(path, { config: { auto_tag: true, auto_summarize: path.startsWith('av/') } });
  const assets = await pLimit(2).map(Object.keys(pictures), analyse);
  const truths = Object.values(pictures);
  const labelled = assets.map(({ ai }) => ai.labels.map(({ name }) => name));
  // Another picture's subject, such as a cat in the photo of a dog.
  const distinct = ['dog', 'cat', 'pizza', 'airplane', 'horse', 'elephant', 'waterfall', 'eiffel tower', 'map', 'beer'];
  const wrong = labelled.flatMap((names, index) =>
    distinct.filter((subject) => subject !== truths[index][0]).map((subject) => Number(names.includes(subject))),
  );

  const counts = assets.map(({ ai }, index) => [ai.faces.length, truths[index][1]]);
  for (const name of readdirSync(`${samplesFolder}/faces`)) {
    const { ai } = await analyse(`faces/${name}`);
    counts.push([ai.faces.length, peopleIn(name).length]);
  }

  const [page, scan, speech] = [
    sample('documents/scan-two-column-brochure.txt').toString(),
    await analyse('documents/scan-two-column-brochure.png'),
    await analyse('av/speech-english-7s.wav'),
  ];
  const present = sum(counts.map(([, wanted]) => wanted));
  return {
    labelRecall: mean(labelled.map((names, index) => Number(names.includes(truths[index][0])))),
    labelFalseRate: mean(wrong),
    faceRecall: sum(counts.map((pair) => Math.min(...pair))) / present,
    facePrecision: sum(counts.map((pair) => Math.min(...pair))) / sum(counts.map(([found]) => found)),
    ocrAccuracy: wordAccuracy(page, scan.ai.text),
    transcriptAccuracy: wordAccuracy(spokenSample, speech.ai.transcript.map(({ text }) => text).join(' ')),
  };
}
