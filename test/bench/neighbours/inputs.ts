import { randomInt, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { packageRoot } from '#platform';
import { makeMedia } from '../../support/media.js';
import { sample } from '../../support/samples.js';

const words = readFileSync(join(packageRoot, 'docs/architecture.md'), 'utf8').match(/\b[a-z]{2,12}\b/g);

export const phrase = (count: number) => Array.from({ length: count }, () => words[randomInt(words.length)]).join(' ');

/** Sentences of English words, different each time. */
export function prose(length: number) {
  let text = `${randomUUID()}\n`;
  while (text.length < length) text += `${phrase(14)}.${randomInt(5) ? ' ' : '\n\n'}`;
  return text.slice(0, length);
}

export const photo = () => sample('photos/bench-12mp-book-flowers.jpg');
export const snapshot = () => sharp(photo()).resize(320, 240).jpeg().toBuffer();

export const video = (seconds: number) =>
  makeMedia(
    `-f lavfi -i testsrc2=s=1280x720:r=30 -f lavfi -i sine -t ${seconds} -preset ultrafast -crf 35 -g 60`,
    'mp4',
  );
