import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isListening, loopback } from '../ports.js';
import { localEnvironments } from './environments.js';
import type { Service } from './service.js';

export const valkey: Service = {
  name: 'valkey',
  urlVariable: 'SAFELIGHT_VALKEY_URL',
  environment: localEnvironments.stores,
  prepare({ bin, data, port }) {
    const folder = data.folder('valkey');
    const password = data.secret('valkey');
    // In a file, because every user of the machine can read a command line.
    const config = join(folder, 'valkey.conf');
    const lines = [
      `bind ${loopback}`,
      `port ${port}`,
      `requirepass ${password}`,
      'appendonly yes',
      'save ""',
      'maxmemory-policy noeviction',
    ];
    writeFileSync(config, lines.join('\n'), { mode: 0o600 });
    return {
      program: { command: [join(bin, 'valkey-server'), config, '--dir', folder], isReady: () => isListening(port) },
      settings: { SAFELIGHT_VALKEY_URL: `redis://:${password}@${loopback}:${port}` },
    };
  },
};
