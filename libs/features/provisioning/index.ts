import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { EventsModule } from '#events';
import { JobsModule } from '#jobs';
import { TenancyModule } from '#tenancy';
import { AdminController } from './admin.controller.js';
import { CredentialsController } from './credentials.controller.js';
import { Credentials } from './credentials.js';
import { Organizations } from './organizations.js';
import { SettingsController } from './settings.controller.js';
import { UploadPresetsController } from './upload-presets.controller.js';
import { UploadPresets } from './upload-presets.js';

@Module({
  imports: [AssetsModule, EventsModule, JobsModule, TenancyModule],
  controllers: [AdminController, CredentialsController, SettingsController, UploadPresetsController],
  providers: [Credentials, Organizations, UploadPresets],
})
export class ProvisioningModule {}
