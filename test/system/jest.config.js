import { totalmem } from 'node:os';
import { onSharedStack, shared } from '../../jest.config.js';

// Whole stacks start, stop and recover here, side by side.
process.env.TEST_WAIT_SECONDS ??= '180';

export default {
  rootDir: '../..',
  testTimeout: 400_000,
  // Much of a suite is waiting. Each may run a stack of its own, which takes about 3 GB.
  maxWorkers: Math.max(1, Math.min(3, Math.floor(totalmem() / 1024 ** 3 / 5))),
  testSequencer: '<rootDir>/test/support/sequencer.cjs',
  projects: [
    {
      ...shared,
      displayName: 'system',
      testMatch: ['<rootDir>/test/{system,faults,operator,package,services}/**/*.test.ts'],
    },
    // These start no service and wait for nothing, so they do not mind being starved.
    { ...shared, displayName: 'models', testMatch: ['<rootDir>/test/models/*.test.ts'] },
    { ...onSharedStack, displayName: 'slow-contract', testMatch: ['<rootDir>/test/slow-contract/**/*.test.ts'] },
    // Apart from `test:system`, as it needs root and downloads everything anew.
    { ...shared, displayName: 'containers', testMatch: ['<rootDir>/test/containers/*.test.ts'] },
  ],
};
