export { ensureEnvironment, type Environment } from './environment.js';
export { launch } from './launch.js';
export { acquireLock, LockHeld } from './lock.js';
export { identify, isRunning, type ProcessIdentity } from './process-identity.js';
export { findProgram } from './programs.js';
export { ensureOnnxRuntime } from './runtime-package.js';
