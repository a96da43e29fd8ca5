export {
  parseQueues,
  queueNames,
  slotsEach,
  withCompanions,
  type JobPayloads,
  type QueueName,
  type RpcTypes,
} from './catalog.js';
export { ConsumersModule } from './consumers.module.js';
export { JobDispatcher } from './dispatch/job-dispatcher.js';
export { JobRegistry, type JobContext, type JobHandler } from './job-registry.js';
export { JobStatuses, type JobStatus } from './job-statuses.js';
export { JobsModule } from './jobs.module.js';
export { LoadReader, type Load, type QueueLoad, type Work } from './load/load-reader.js';
export { WorkerHeartbeat } from './load/worker-heartbeat.js';
export { jobsMigrations } from './migrations.js';
export { Outbox, writeJob } from './outbox.js';
export { defaultPools } from './pools.js';
export { Preemption } from './preemption/preemption.js';
export { priorities, submitterOf, type Rank } from './priority.js';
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
export { jobsTables } from './tables.js';
export { WorkerRpc } from './worker-rpc.js';
export { statusIdForm } from './job-statuses.js';
export { hasOpenJob } from './queries.js';
