import { join } from 'node:path';
import { loopback } from '../ports.js';
import { answers } from '../supervisor.js';
import { localEnvironments } from './environments.js';
import type { Service } from './service.js';

export const minio: Service = {
  name: 'minio',
  urlVariable: 'SAFELIGHT_S3_URL',
  environment: localEnvironments.stores,
  prepare({ bin, data, port }) {
    const url = `http://${loopback}:${port}`;
    const password = data.secret('minio');
    return {
      program: {
        command: [
          join(bin, 'minio'),
          'server',
          data.folder('objects'),
          '--address',
          `${loopback}:${port}`,
          '--certs-dir',
          data.folder('run/certs'),
          '--quiet',
        ],
        env: { MINIO_ROOT_USER: 'safelight', MINIO_ROOT_PASSWORD: password, MINIO_BROWSER: 'off', MINIO_UPDATE: 'off' },
        isReady: () => answers(`${url}/minio/health/cluster`),
      },
      settings: { SAFELIGHT_S3_URL: url, SAFELIGHT_S3_ACCESS_KEY: 'safelight', SAFELIGHT_S3_SECRET_KEY: password },
    };
  },
};
