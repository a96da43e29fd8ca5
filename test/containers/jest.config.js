import { shared } from '../../jest.config.js';

// Apart from `npm test`, as these need root and download everything anew.
export default {
  ...shared,
  rootDir: '../..',
  testMatch: ['<rootDir>/test/containers/*.test.ts'],
  testTimeout: 900_000,
};
