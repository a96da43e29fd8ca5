import { Module } from '@nestjs/common';
import { AccessModule } from '#access';
import { AccountModule } from '#account';
import { AgentsModule } from '#agents';
import { DamModule } from '#dam';
import { DeliveryModule } from '#delivery';
import { EventRoutesModule } from '#events';
import { FaceRoutesModule } from '#faces';
import { GenerationModule } from '#generation';
import { AnalysisModule } from '#ingest';
import { LibraryModule } from '#library';
import { PrivacyModule } from '#privacy';
import { ProvisioningModule } from '#provisioning';
import { SearchModule } from '#search';
import { StreamingModule } from '#streaming';
import { UploadModule } from '#upload';

@Module({
  imports: [
    AccessModule,
    ProvisioningModule,
    PrivacyModule,
    UploadModule,
    LibraryModule,
    SearchModule,
    DeliveryModule,
    DamModule,
    AnalysisModule,
    FaceRoutesModule,
    GenerationModule,
    StreamingModule,
    EventRoutesModule,
    AccountModule,
    AgentsModule,
  ],
})
export class Api {}
