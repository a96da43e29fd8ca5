// The product sets this for itself, but a test's `process.env` is only a copy.
process.env.ORT_DISABLE_TELEMETRY = '1';

export const shared = {
  rootDir: import.meta.dirname,
  transform: { '\\.ts$': '@swc/jest' },
  transformIgnorePatterns: ['/node_modules/', '<rootDir>/dist/'],
  extensionsToTreatAsEsm: ['.ts'],
  // Relative imports name the compiled file; `#library` imports go to dist/, as they do in the product.
  resolver: '<rootDir>/test/support/resolver.cjs',
  modulePathIgnorePatterns: ['<rootDir>/dist/.*\\.json'],
};

export const onSharedStack = {
  ...shared,
  globalSetup: '<rootDir>/dist/test/support/start-shared-stack.js',
  globalTeardown: '<rootDir>/dist/test/support/stop-shared-stack.js',
};

/** The everyday tests. The slow ones are in test/system/jest.config.js. */
export default {
  // Only there to end a test that hangs.
  testTimeout: 6000 * Number(process.env.TEST_WAIT_SECONDS ?? 20),
  // The suites mostly wait for one shared stack, which needs cores of its own.
  maxWorkers: 2,
  // A worker keeps the modules of every file that it has run.
  workerIdleMemoryLimit: '1GB',
  projects: [
    {
      ...shared,
      displayName: 'unit',
      testMatch: ['<rootDir>/{apps,libs,operator,test/architecture,test/compatibility,test/docs}/**/*.test.ts'],
      testPathIgnorePatterns: ['\\.db\\.test\\.ts$'],
    },
    {
      ...shared,
      displayName: 'database',
      testMatch: ['<rootDir>/**/*.db.test.ts'],
      globalSetup: '<rootDir>/dist/test/support/start-shared-postgres.js',
      globalTeardown: '<rootDir>/dist/test/support/stop-shared-postgres.js',
    },
    { ...onSharedStack, displayName: 'contract', testMatch: ['<rootDir>/test/contract/**/*.test.ts'] },
  ],
};
