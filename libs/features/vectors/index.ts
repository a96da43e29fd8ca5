import { Module } from '@nestjs/common';
import { EmbeddingSpaces } from './embedding-spaces.js';
import { NearestVectors } from './nearest-vectors.js';
import { VectorRepository } from './vector.repository.js';

export { EmbeddingSpaces, readSpaceState } from './embedding-spaces.js';
export { copyVectors } from './index-move.js';
export { changeProgress } from './migration-progress.js';
export { NearestVectors } from './nearest-vectors.js';
export { requestRebuild } from './rebuild.js';
export { vectorsTables } from './tables.js';
export { padded, uncompared, VectorRepository, type Place } from './vector.repository.js';

const providers = [EmbeddingSpaces, NearestVectors, VectorRepository];

@Module({ providers, exports: providers })
export class VectorsModule {}
