import { BullModule } from '@nestjs/bullmq';
import { Global, Module } from '@nestjs/common';
import { keyPrefix, valkeyOptions, Settings } from '#platform';
import { bullQueueNames } from './catalog.js';
import { Backlog } from './dispatch/backlog.js';
import { JobDispatcher } from './dispatch/job-dispatcher.js';
import { ServedTimes } from './dispatch/served-times.js';
import { JobRegistry } from './job-registry.js';
import { JobStatuses } from './job-statuses.js';
import { QueueSlots } from './load/queue-slots.js';
import { WorkerHeartbeat } from './load/worker-heartbeat.js';
import { Outbox } from './outbox.js';
import { Preemption } from './preemption/preemption.js';
import { Queues } from './queues.js';
import { WorkerRpc } from './worker-rpc.js';

const providers = [
  WorkerRpc,
  JobRegistry,
  Outbox,
  WorkerHeartbeat,
  Preemption,
  Queues,
  QueueSlots,
  ServedTimes,
  Backlog,
  JobDispatcher,
  JobStatuses,
];

@Global()
@Module({
  imports: [
    BullModule.forRootAsync({
      inject: [Settings],
      useFactory: ({ valkeyUrl }: Settings) => ({
        connection: { ...valkeyOptions(valkeyUrl), enableOfflineQueue: false },
        prefix: keyPrefix,
        streams: { events: { maxLen: 100 } },
        // A job's history is in PostgreSQL.
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      }),
    }),
    BullModule.registerQueue(...bullQueueNames.map((name) => ({ name, forceDisconnectOnShutdown: true }))),
  ],
  providers,
  exports: providers,
})
export class JobsModule {}
