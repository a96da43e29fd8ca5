export { DataFolder, type Connection } from './data-folder.js';
export { LocalStack } from './local-stack.js';
export { freePort } from './ports.js';
export { answers, Supervisor } from './supervisor.js';
export { localEnvironments } from './services/environments.js';
export { clamdUrl } from './local-stack.js';
export { postgres } from './services/postgres.js';
