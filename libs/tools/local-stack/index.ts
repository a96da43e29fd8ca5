export { DataFolder, type Connection } from './data-folder.js';
export { clamdUrl, LocalStack } from './local-stack.js';
export { freePort } from './ports.js';
export { localEnvironments } from './services/environments.js';
export { postgres } from './services/postgres.js';
export { answers, Supervisor } from './supervisor.js';
