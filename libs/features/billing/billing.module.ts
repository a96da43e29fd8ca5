import { Module } from '@nestjs/common';
import { BandwidthMeter } from './bandwidth-meter.js';
import { Ledger } from './ledger.js';
import { ChargeBuffer } from './charge-buffer.js';
import { LimitedCharges } from './limited-charges.js';

@Module({
  providers: [BandwidthMeter, Ledger, ChargeBuffer, LimitedCharges],
  exports: [BandwidthMeter, Ledger, ChargeBuffer, LimitedCharges],
})
export class BillingModule {}
