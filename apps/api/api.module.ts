import { Module } from '@nestjs/common';
import { AgentsModule } from '#agents';
import { AssetRoutesModule } from '#assets';
import { BillingRoutesModule } from '#billing';
import { DamModule } from '#dam';
import { DeliveryModule } from '#delivery';
import { JobRoutesModule } from '#derived';
import { CloudinaryApiModule } from '#dialects';
import { EventRoutesModule } from '#events';
import { FaceRoutesModule } from '#faces';
import { GenerationModule } from '#generation';
import { AnalysisModule } from '#ingest';
import { JobsModule } from '#jobs';
import { PrivacyModule } from '#privacy';
import { SearchModule } from '#search';
import { SourceRoutesModule } from '#sources';
import { AccessModule, TenantRoutesModule } from '#tenants';
import { UploadModule } from '#upload';
import { VideoModule } from '#video';

@Module({
  imports: [
    JobsModule,
    AccessModule,
    TenantRoutesModule,
    PrivacyModule,
    UploadModule,
    SourceRoutesModule,
    DamModule,
    AssetRoutesModule,
    SearchModule,
    DeliveryModule,
    AnalysisModule,
    FaceRoutesModule,
    GenerationModule,
    VideoModule,
    JobRoutesModule,
    EventRoutesModule,
    BillingRoutesModule,
    AgentsModule,
    CloudinaryApiModule,
  ],
})
export class Api {}
