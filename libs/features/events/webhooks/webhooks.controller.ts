import type { FastifyRequest } from 'fastify';
import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Documented, warn } from '#platform';
import { Caller } from '#tenants';
import { isEventName } from '../events.js';
import {
  createdWebhookSchema,
  deliveryQuerySchema,
  deliverySchema,
  Subscriptions,
  webhookInputSchema,
  webhookPatchSchema,
  webhookSchema,
  type Delivery,
  type Webhook,
} from './subscriptions.js';

const missing = { 404: 'No such webhook' };

const unknownAmong = (events: string[] = []): string[] =>
  events
    .filter((name) => !isEventName(name))
    .map((name) => `events: no event is named ${name}, so it will never be sent`);

@ApiTags('Events')
@Controller('v1/webhooks')
export class WebhooksController {
  constructor(private readonly subscriptions: Subscriptions) {}

  @Get()
  @Documented('List webhooks', { 200: z.array(webhookSchema) })
  list(@Caller() caller: Caller): Promise<Webhook[]> {
    return this.subscriptions.list(caller);
  }

  @Post()
  @Documented('Create a webhook', { 201: createdWebhookSchema })
  create(
    @Caller() caller: Caller,
    @Body({ schema: webhookInputSchema }) input: z.output<typeof webhookInputSchema>,
    @Req() request: FastifyRequest,
  ): Promise<Webhook> {
    warn(request, unknownAmong(input.events));
    return this.subscriptions.create(caller, input);
  }

  @Patch(':id')
  @Documented('Change a webhook', { 200: webhookSchema, ...missing })
  edit(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: webhookPatchSchema }) patch: z.output<typeof webhookPatchSchema>,
    @Req() request: FastifyRequest,
  ): Promise<Webhook> {
    warn(request, unknownAmong(patch.events));
    return this.subscriptions.edit(caller, id, patch);
  }

  @Delete(':id')
  @Documented('Delete a webhook', { 200: z.object({ id: z.int(), message: z.string() }), ...missing })
  remove(@Caller() caller: Caller, @Param('id') id: string): Promise<{ id: number; message: string }> {
    return this.subscriptions.remove(caller, id);
  }

  @Get(':id/deliveries')
  @Documented('List deliveries and their attempts, newest first', { 200: z.array(deliverySchema), ...missing })
  deliveries(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: deliveryQuerySchema }) query: z.output<typeof deliveryQuerySchema>,
  ): Promise<Delivery[]> {
    return this.subscriptions.deliveries(caller, id, query);
  }

  @Post(':id/deliveries/:deliveryId/replay')
  @Documented('Send a delivery again', { 202: deliverySchema, ...missing })
  replay(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Param('deliveryId') deliveryId: string,
  ): Promise<Delivery> {
    return this.subscriptions.replay(caller, id, deliveryId);
  }
}
