export { WorkerRpc } from './worker-rpc.js';
export { parseQueues, queueNames, type QueueName } from './catalog.js';
export { ConsumersModule } from './consumers.module.js';
export { JobRegistry, type JobContext } from './job-registry.js';
export { JobsModule } from './jobs.module.js';
export { jobsMigrations } from './migrations.js';
export { jobsTables } from './tables.js';
export { Outbox, writeJob } from './outbox.js';
export { Preemption } from './preemption/preemption.js';
export { priorities, submitterOf, type Rank } from './priority.js';
export { defaultPools } from './pools.js';
export { LoadReader, type Load, type QueueLoad, type Work } from './load/load-reader.js';
export { WorkerHeartbeat } from './load/worker-heartbeat.js';
export { JobStatuses, type JobStatus } from './job-statuses.js';
export {
  deleteJob,
  findJobs,
  jobsNamed,
  noteStart,
  openJobs,
  reopenJob,
  returnAllToBacklog,
  statusesAmong,
  takeStart,
  type JobListing,
} from './queries.js';
