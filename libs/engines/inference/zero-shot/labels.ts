import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#platform';
import { scoreOf } from '../calibration.js';
import type { Phrases } from './phrases.js';

export interface Label {
  name: string;
  confidence: number;
}

/** Each label, and its parent if it has one. */
export type Vocabulary = Map<string, string | undefined>;

const minScore = 0.6;
const maxLabels = 8;

/** `extra` holds `label` or `parent/label`. */
export function readVocabulary(extra: string[] = []): Vocabulary {
  const lines = readFileSync(join(packageRoot, 'data/labels.txt'), 'utf8')
    .split('\n')
    .filter((line) => /^\w/.test(line));
  const own = lines.flatMap((line) => {
    const [parent, labels = ''] = line.split(': ');
    return labels.split(', ').map((label) => [label, parent] as const);
  });
  const added = extra
    .map((entry) => entry.split('/').reverse())
    .map(([label = '', parent]) => [label, parent] as const);
  return new Map([...own, ...added]);
}

/** The parent says which sense is meant. Without it, the model takes "muffin" for the name of a cat. */
export const phraseFor = ([label, parent]: [string, string | undefined]): string =>
  `a photo of ${label}${parent ? ` (${parent})` : ''}.`;

export const percent = (fraction: number): number => Math.round(fraction * 1000) / 10;

/**
 * The labels that suit a picture, or some frame of a video, and are not far behind the best.
 * A page is only told what kind of page it is: the model reads a word or two of it, and would take them for things.
 */
export async function labelsOf(
  pictures: Float32Array[],
  vocabulary: Vocabulary,
  phrases: Phrases,
  isPage = false,
): Promise<Label[]> {
  const entries = [...vocabulary].filter(([, parent]) => !isPage || parent === 'text' || parent === 'graphic');
  const maxLag = isPage ? 0.005 : 0.03;
  const cosines = await phrases.compare(pictures, entries.map(phraseFor));
  const ranked = entries
    .map((entry) => ({ name: entry[0], cosine: cosines.get(phraseFor(entry)) ?? 0 }))
    .sort((a, b) => b.cosine - a.cosine);
  const { calibration } = phrases.model;
  const labels = new Map<string, number>();
  for (const { name, cosine } of ranked.slice(0, maxLabels)) {
    const score = scoreOf(calibration.label ?? calibration.query, cosine);
    if (score < minScore || cosine < (ranked[0]?.cosine ?? 0) - maxLag) break;
    for (let label: string | undefined = name; label && !labels.has(label); label = vocabulary.get(label))
      labels.set(label, percent(score));
  }
  return Array.from(labels, ([name, confidence]) => ({ name, confidence }));
}
