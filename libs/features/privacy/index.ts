import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { TenantsModule } from '#tenants';
import { ErasureRequests } from './erasure-requests.js';
import { UserExport } from './user-export.js';
import { UsersController } from './users.controller.js';

@Module({
  imports: [AssetsModule, BillingModule, TenantsModule],
  controllers: [UsersController],
  providers: [ErasureRequests, UserExport],
})
export class PrivacyModule {}
