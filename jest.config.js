import { totalmem } from 'node:os';

export const shared = {
  transform: { '\\.ts$': '@swc/jest' },
  extensionsToTreatAsEsm: ['.ts'],
  // Relative imports name the compiled file; `#library` imports go to dist/, as they do in the product.
  resolver: '<rootDir>/test/support/resolver.cjs',
  modulePathIgnorePatterns: ['<rootDir>/dist/.*\\.json'],
};

export default {
  // Only there to end a test that hangs: with suites side by side, a model may wait long for the CPU.
  testTimeout: 400_000,
  // Much of a suite is waiting. Each may run a stack of its own, which takes about 3 GB.
  maxWorkers: Math.max(1, Math.min(3, Math.floor(totalmem() / 1024 ** 3 / 5))),
  testSequencer: '<rootDir>/test/support/sequencer.cjs',
  projects: [
    { ...shared, displayName: 'unit', testMatch: ['<rootDir>/{apps,libs,operator}/**/*.test.ts'] },
    {
      ...shared,
      displayName: 'contract',
      testMatch: ['<rootDir>/test/contract/**/*.test.ts'],
      globalSetup: '<rootDir>/dist/test/support/start-shared-stack.js',
      globalTeardown: '<rootDir>/dist/test/support/stop-shared-stack.js',
      transformIgnorePatterns: ['/node_modules/', '<rootDir>/dist/'],
    },
    { ...shared, displayName: 'services', testMatch: ['<rootDir>/test/services/**/*.test.ts'] },
    { ...shared, displayName: 'operator', testMatch: ['<rootDir>/test/operator/**/*.test.ts'] },
    { ...shared, displayName: 'compatibility', testMatch: ['<rootDir>/test/compatibility/**/*.test.ts'] },
    { ...shared, displayName: 'package', testMatch: ['<rootDir>/test/package/**/*.test.ts'] },
    { ...shared, displayName: 'faults', testMatch: ['<rootDir>/test/faults/**/*.test.ts'] },
  ],
};
