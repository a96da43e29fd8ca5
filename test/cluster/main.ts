// Starts a cluster of one real node, and runs the tests of this folder against it. Arguments go to Jest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { enterCluster } from './support/cluster.js';

process.env.TEST_WAIT_SECONDS ??= '180';

await enterCluster();
const jest = ['--experimental-vm-modules', '--no-warnings', 'node_modules/jest/bin/jest.js'];
const options = ['--config', 'test/cluster/jest.config.js', ...process.argv.slice(2)];
const [code] = await once(spawn(process.execPath, [...jest, ...options], { stdio: 'inherit' }), 'exit');
process.exit(code ?? 1);
