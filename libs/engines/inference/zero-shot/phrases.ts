import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#platform';
import type { PictureModel } from '../embedding-models.js';
import { dot, unit } from '../vectors.js';

/**
 * Written by "npm run phrases", for the built-in models, which have one size. Each entry is 8 bytes that name a model and
 * a phrase, then the vector in 8-bit steps.
 */
export const phraseTablePath = join(packageRoot, 'data/phrases.bin');

const keyOf = (model: PictureModel, phrase: string): string =>
  hash('sha256', `${model.name}@${model.revision} ${phrase}`).slice(0, 16);

export function packPhrase(model: PictureModel, phrase: string, vector: Float32Array): Buffer {
  const largest = Math.max(...vector.map(Math.abs));
  return Buffer.concat([
    Buffer.from(keyOf(model, phrase), 'hex'),
    Buffer.from(Int8Array.from(vector, (value) => Math.round((127 * value) / largest)).buffer),
  ]);
}

/** Compares pictures with fixed phrases. Ours are shipped encoded, as a thousand of them would take a minute at each start. */
export class Phrases {
  private shipped?: Map<string, Int8Array>;
  private readonly vectors = new Map<string, Float32Array>();

  constructor(
    readonly model: PictureModel,
    private readonly encode: (phrase: string) => Promise<Float32Array>,
  ) {}

  /** Each phrase's cosine with the picture that suits it best. */
  async compare(pictures: Float32Array[], phrases: string[]): Promise<Map<string, number>> {
    const cosines = new Map<string, number>();
    for (const phrase of phrases) {
      const vector = this.vectors.get(phrase) ?? (await this.load(phrase));
      cosines.set(phrase, Math.max(...pictures.map((picture) => dot(picture, vector))));
    }
    return cosines;
  }

  private async load(phrase: string): Promise<Float32Array> {
    const packed = (this.shipped ??= readTable(this.model.dimensions)).get(keyOf(this.model, phrase));
    const vector = packed ? unit(Float32Array.from(packed)) : await this.encode(phrase);
    this.vectors.set(phrase, vector);
    return vector;
  }
}

function readTable(dimensions: number): Map<string, Int8Array> {
  const bytes = readFileSync(phraseTablePath);
  const size = 8 + dimensions;
  const starts = Array.from({ length: Math.floor(bytes.length / size) }, (_, index) => index * size);
  const vectorAt = (at: number): Int8Array => new Int8Array(bytes.buffer, bytes.byteOffset + at + 8, dimensions);
  return new Map(starts.map((at) => [bytes.toString('hex', at, at + 8), vectorAt(at)]));
}
