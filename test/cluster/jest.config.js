import { shared } from '../../jest.config.js';

// `main.ts` starts the cluster. The files share one release, and each installs it if it is run alone.
export default {
  ...shared,
  testMatch: ['<rootDir>/test/cluster/*.test.ts'],
  testSequencer: '<rootDir>/test/cluster/support/sequencer.cjs',
  testTimeout: 600_000,
  maxWorkers: 1,
  verbose: true,
};
