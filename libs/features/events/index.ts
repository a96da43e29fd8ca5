import { Module } from '@nestjs/common';
import { TenantsModule } from '#tenants';
import { Events } from './events.js';
import { StreamController } from './stream/stream.controller.js';
import { EventStreams } from './stream/streams.js';
import { Subscriptions } from './webhooks/subscriptions.js';
import { WebhookDispatcher } from './webhooks/webhook-dispatcher.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';

export { Events, type AssetChange } from './events.js';
export { eventsMigrations } from './migrations.js';
export { eventsTables } from './tables.js';

@Module({ providers: [Events], exports: [Events] })
export class EventsModule {}

@Module({
  imports: [EventsModule, TenantsModule],
  controllers: [StreamController, WebhooksController],
  providers: [EventStreams, Subscriptions],
})
export class EventRoutesModule {}

@Module({ providers: [WebhookDispatcher] })
export class WebhookSenderModule {}
