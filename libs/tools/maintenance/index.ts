export { auditData } from './audit/audit.js';
export { backUp } from './backup/back-up.js';
export { restore } from './backup/restore.js';
export { checkDependencies, type Check } from './dependencies.js';
export { listJobs, retryJobs } from './failed-jobs.js';

export { backUpAndKeep, newestBackup } from './backup/series.js';
