import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { JobsModule } from '#jobs';
import { TenancyModule } from '#tenancy';
import { AccountController } from './account.controller.js';
import { Reports } from './reports.js';
import { Support } from './support.js';

export { accountMigrations } from './migrations.js';
export { accountTables } from './tables.js';
export { listTickets, Support, ticketSchema } from './support.js';

@Module({ imports: [JobsModule], providers: [Support], exports: [Support] })
export class SupportModule {}

@Module({
  imports: [AssetsModule, BillingModule, SupportModule, TenancyModule],
  controllers: [AccountController],
  providers: [Reports],
})
export class AccountModule {}
