import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { EventsModule } from '#events';
import { VectorsModule } from '#vectors';
import { AssetEventPublisher } from './asset-event-publisher.js';
import { PipelineService } from './pipeline.service.js';

const providers = [AssetEventPublisher, PipelineService];

@Module({ imports: [AssetsModule, BillingModule, EventsModule, VectorsModule], providers, exports: providers })
export class PipelineModule {}
