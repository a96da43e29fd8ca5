import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { AssetMaintenanceModule } from '#assets/worker';
import { BillingWorkerModule } from '#billing/worker';
import { DeliveryMaintenanceModule } from '#delivery/worker';
import { EvictionModule, PdfMakerModule } from '#derived/worker';
import { NotificationsModule } from '#dialects/worker';
import { WebhookSenderModule } from '#events';
import { FacesWorkerModule } from '#faces/worker';
import { GenerationWorkerModule } from '#generation/worker';
import { IngestModule } from '#ingest/worker';
import { ConsumersModule, JobsModule, parseQueues } from '#jobs';
import { collectGarbageRarely, Health, PlatformModule, runProgram, settingsSchema } from '#platform';
import { EraserModule } from '#privacy/worker';
import { DuplicateScannerModule, KeywordIndexingModule, QueryEncoderModule } from '#search/worker';
import { SourcesWorkerModule } from '#sources/worker';
import { TenantsModule } from '#tenants';
import { UploadWorkerModule } from '#upload/worker';
import { IndexingModule } from '#vectors/worker';
import { VideoWorkerModule } from '#video/worker';

@Module({
  imports: [
    JobsModule,
    AssetMaintenanceModule,
    BillingWorkerModule,
    DeliveryMaintenanceModule,
    DuplicateScannerModule,
    EraserModule,
    EvictionModule,
    FacesWorkerModule,
    IndexingModule,
    KeywordIndexingModule,
    NotificationsModule,
    SourcesWorkerModule,
    VideoWorkerModule,
    TenantsModule,
    UploadWorkerModule,
  ],
})
class Worker {}

collectGarbageRarely();

await runProgram(settingsSchema, async (settings) => {
  const queues = parseQueues(settings.queues);
  if (queues.includes('render')) throw new Error('SAFELIGHT_QUEUES lists render, which only the edge serves');
  const imports = [
    PlatformModule.with(settings),
    await IngestModule.serving(queues),
    ...(queues.includes('documents') ? [PdfMakerModule] : []),
    ...(queues.includes('query') ? [QueryEncoderModule] : []),
    ...(queues.includes('housekeeping') ? [WebhookSenderModule] : []),
    ...(queues.includes('generation') ? [GenerationWorkerModule] : []),
    ConsumersModule.of(queues, settings),
  ];
  const app = await NestFactory.createApplicationContext({ module: Worker, imports }, { abortOnError: false });
  return { health: app.get(Health), close: () => app.close() };
});
