import { Body, Controller, Delete, Get, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { AssetId } from '#assets';
import { acknowledgementSchema, Documented, IdParam, type Acknowledgement } from '#platform';
import { Caller } from '#tenants';
import { AssetEvents, eventInputSchema, eventSchema, type AssetEvent, type EventInput } from './events.js';
import {
  relationshipInputSchema,
  relationshipNotFound,
  Relationships,
  relationshipSchema,
  type Relationship,
  type RelationshipInput,
} from './relationships.js';

const missing = 'No such asset';

@ApiTags('Asset management')
@Controller('v1/dam')
export class DamController {
  constructor(
    private readonly events: AssetEvents,
    private readonly relationships: Relationships,
  ) {}

  @Post('events')
  @Documented('Record an event on an asset', { 201: eventSchema, 404: missing })
  addEvent(@Caller() caller: Caller, @Body({ schema: eventInputSchema }) input: EventInput): Promise<AssetEvent> {
    return this.events.add(caller, input);
  }

  @Get(':assetId/events')
  @Documented("List an asset's events, oldest first", { 200: z.array(eventSchema), 404: missing })
  listEvents(@Caller() caller: Caller, @AssetId('assetId') id: string): Promise<AssetEvent[]> {
    return this.events.of(caller, id);
  }

  @Post('relationships')
  @Documented('Relate two assets', { 201: relationshipSchema, 404: missing })
  relate(
    @Caller() caller: Caller,
    @Body({ schema: relationshipInputSchema }) input: RelationshipInput,
  ): Promise<Relationship> {
    return this.relationships.add(caller.tenant, input);
  }

  @Get(':assetId/relationships')
  @Documented("List an asset's relationships, in both directions", { 200: z.array(relationshipSchema), 404: missing })
  listRelationships(@Caller() caller: Caller, @AssetId('assetId') id: string): Promise<Relationship[]> {
    return this.relationships.of(caller, id);
  }

  @Delete('relationships/:id')
  @Documented('Delete a relationship', { 200: acknowledgementSchema, 404: 'No such relationship' })
  unrelate(@Caller() caller: Caller, @IdParam(relationshipNotFound) id: string): Promise<Acknowledgement> {
    return this.relationships.remove(caller.tenant, id);
  }
}
