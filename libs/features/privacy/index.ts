import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { EventsModule } from '#events';
import { JobsModule } from '#jobs';
import { ErasureRequests } from './erasure-requests.js';
import { UserExport } from './user-export.js';
import { UsersController } from './users.controller.js';

@Module({
  imports: [AssetsModule, BillingModule, EventsModule, JobsModule],
  controllers: [UsersController],
  providers: [ErasureRequests, UserExport],
})
export class PrivacyModule {}
