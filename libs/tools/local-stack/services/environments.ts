import type { Environment } from '#toolchain';
import { media } from './media.js';

export const localEnvironments = {
  // PostgreSQL's major release is part of the format of a data folder: raising it needs an upgrade step.
  stores: {
    name: 'stores',
    title: 'PostgreSQL, Valkey and MinIO',
    conda: ['postgresql=18', 'valkey-server=9', 'minio-server'],
  },
  milvus: {
    name: 'milvus',
    title: 'Milvus Lite',
    conda: ['python=3.12', 'pip'],
    pip: ['milvus-lite==3.2.2', 'pymilvus==3.0.5'],
  },
  media,
} satisfies Record<string, Environment>;
