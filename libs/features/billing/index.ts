import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { TenantsModule } from '#tenants';
import { AccountController } from './account.controller.js';
import { BillingModule } from './billing.module.js';
import { Reports } from './reports.js';

export { BandwidthMeter, meteringSeconds } from './bandwidth-meter.js';
export { BillingModule } from './billing.module.js';
export { ChargeBuffer } from './charge-buffer.js';
export { decorateWithCost } from './cost.js';
export { Ledger, onceAMonth, storageOf, type Payer, type Usage } from './ledger.js';
export { LimitedCharges } from './limited-charges.js';
export { isLimited } from './limits.js';
export { billingMigrations } from './migrations.js';
export { formatCost } from './prices.js';
export { Reports } from './reports.js';
export { monthlyStatement } from './statement.js';
export { billingTables } from './tables.js';
export { pictureUsage, tiers, type Tier } from './tiers.js';
export { usageBetween } from './totals.js';

@Module({
  imports: [AssetsModule, BillingModule, TenantsModule],
  controllers: [AccountController],
  providers: [Reports],
  exports: [Reports],
})
export class BillingRoutesModule {}
