import { Body, Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { acknowledgementSchema, Documented, IdParam, type Acknowledgement } from '#platform';
import { Caller } from '#tenants';
import {
  purgeSchema,
  sourceInputSchema,
  sourcePatchSchema,
  sourceSchema,
  sourcesSchema,
  type SourceInput,
  type SourcePatch,
  type SourceRecord,
} from './schemas.js';
import { sourceNotFound, Sources } from './sources.js';

const Id = (): ParameterDecorator => IdParam(sourceNotFound);
const missing = { 404: 'No such source' };

@ApiTags('Sources')
@Controller('v1/sources')
export class SourcesController {
  constructor(private readonly sources: Sources) {}

  @Post()
  @Documented('Put a bucket or a web server at a folder', { 201: sourceSchema, 409: 'Another source has the folder' })
  create(@Caller() caller: Caller, @Body({ schema: sourceInputSchema }) input: SourceInput): Promise<SourceRecord> {
    return this.sources.create(caller.tenant, input);
  }

  @Get()
  @Documented('List sources', { 200: sourcesSchema })
  async list(@Caller() caller: Caller): Promise<z.output<typeof sourcesSchema>> {
    return { sources: await this.sources.list(caller.tenant) };
  }

  @Get(':id')
  @Documented('Get a source, with its progress and its failures', { 200: sourceSchema, ...missing })
  get(@Caller() caller: Caller, @Id() id: string): Promise<SourceRecord> {
    return this.sources.get(caller.tenant, id);
  }

  @Patch(':id')
  @Documented("Change a source's address, credentials or settings", { 200: sourceSchema, ...missing })
  edit(
    @Caller() caller: Caller,
    @Id() id: string,
    @Body({ schema: sourcePatchSchema }) patch: SourcePatch,
  ): Promise<SourceRecord> {
    return this.sources.edit(caller.tenant, id, patch);
  }

  @Delete(':id')
  @Documented('Delete a source, and trash its linked assets', { 200: acknowledgementSchema, ...missing })
  remove(@Caller() caller: Caller, @Id() id: string): Promise<Acknowledgement> {
    return this.sources.remove(caller.tenant, id);
  }

  @Post(':id/sync')
  @Documented("Bring a source's assets in line with its listing", {
    202: sourceSchema,
    400: 'It is a web server',
    ...missing,
  })
  sync(@Caller() caller: Caller, @Id() id: string): Promise<SourceRecord> {
    return this.sources.sync(caller.tenant, id);
  }

  @Post(':id/purge')
  @Documented("Have a source's files checked again at their next request", { 200: acknowledgementSchema, ...missing })
  purge(
    @Caller() caller: Caller,
    @Id() id: string,
    @Body({ schema: purgeSchema }) { paths }: z.output<typeof purgeSchema>,
  ): Promise<Acknowledgement> {
    return this.sources.purge(caller.tenant, id, paths);
  }
}
