import { Module } from '@nestjs/common';
import { JobsModule } from '#jobs';
import { TenancyModule } from '#tenancy';
import { AuditLog } from './audit/audit-log.js';
import { AuditController } from './audit/audit.controller.js';
import { Events } from './events.js';
import { StreamController } from './stream/stream.controller.js';
import { EventStreams } from './stream/streams.js';
import { WebhookDispatcher } from './webhooks/webhook-dispatcher.js';
import { Subscriptions } from './webhooks/subscriptions.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';

export { AuditLog, type Actor } from './audit/audit-log.js';
export { Events, type AssetChange } from './events.js';
export { eventsMigrations } from './migrations.js';
export { eventsTables } from './tables.js';

@Module({ providers: [AuditLog, Events], exports: [AuditLog, Events] })
export class EventsModule {}

@Module({
  imports: [EventsModule, TenancyModule],
  controllers: [AuditController, StreamController, WebhooksController],
  providers: [EventStreams, Subscriptions],
})
export class EventRoutesModule {}

@Module({ imports: [JobsModule], providers: [WebhookDispatcher] })
export class WebhookSenderModule {}
