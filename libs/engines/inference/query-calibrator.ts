import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '#platform';
import type { Calibration } from './calibration.js';
import type { EmbeddingModel } from './embedding-models.js';
import { dot } from './vectors.js';

/** Gives the calibration that suits a query's vector. */
export type QueryCalibrator = (query: Float32Array) => Calibration;

type Encode = (text: string) => Promise<Float32Array>;

/** A passage model's midpoint holds for questions like these. */
const usualQueries = [
  'when does the shop open on Sundays',
  'who was the first president of the club',
  'what causes rust on a bridge',
  'instructions for assembling a shelf',
  'Wo finde ich den Schlüssel zum Keller?',
  '¿Cuánto cuesta enviar un paquete?',
  'pourquoi le ciel est-il bleu',
  'Когда построили этот дом?',
];

const nearestCount = 10;
/** A query that is nearer to unrelated passages is nearer to its answer too, so only part of that counts against it. */
const weight = 0.5;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Encodes the fixed texts that each query is compared with. No one's assets take part. */
export function queryCalibrator(model: EmbeddingModel, encode: Encode): Promise<QueryCalibrator> {
  return model.picture ? forPictures(model, encode) : forPassages(model, encode);
}

/** Some queries lie near every text and others far from all. Passages on all sorts of things show which kind a query is. */
async function forPassages({ text, calibration }: EmbeddingModel, encode: Encode): Promise<QueryCalibrator> {
  const lines = (await readFile(join(packageRoot, 'data/reference-passages.txt'), 'utf8')).split('\n');
  const passages = lines.filter((line) => line && !line.startsWith('#'));
  const references = await Promise.all(passages.map((passage) => encode(text.passagePrefix + passage)));
  const usual = await Promise.all(usualQueries.map((query) => encode(text.queryPrefix + query)));

  // The mean of the nearest few, so that one passage on the query's own subject changes little.
  const baselineOf = (query: Float32Array): number => {
    const cosines = references.map((reference) => dot(query, reference));
    return mean(cosines.sort((a, b) => b - a).slice(0, nearestCount));
  };
  const usualBaseline = mean(usual.map(baselineOf));
  const { midpoint, steepness } = calibration.query;
  return (query) => ({ midpoint: midpoint + weight * (baselineOf(query) - usualBaseline), steepness });
}

/**
 * A broad word such as "dog" has a lower cosine with its pictures than "ptarmigan" has, so the name of a specific thing
 * must reach more. A sentence, which lies further still from "a photo", need not, as a picture may show only part of it.
 */
async function forPictures({ text, calibration }: EmbeddingModel, encode: Encode): Promise<QueryCalibrator> {
  if (!calibration.specificQuery) return () => calibration.query;
  const { raise, from, to } = calibration.specificQuery;
  const { midpoint, steepness } = calibration.query;
  const ramp = (from - to) / 3;
  const broadest = await encode(`${text.queryPrefix}a photo`);
  return (query) => {
    const cosine = dot(query, broadest);
    const share = Math.min(from - cosine, cosine - to, ramp) / ramp;
    return { midpoint: midpoint + raise * Math.max(share, 0), steepness };
  };
}
