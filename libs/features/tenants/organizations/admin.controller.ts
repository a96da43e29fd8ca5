import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { acknowledgementSchema, Documented, IdParam, type Acknowledgement } from '#platform';
import { createdKeySchema, keyInputSchema, type CreatedKey, type KeyInput } from '../credentials/credentials.js';
import {
  Organizations,
  orgInputSchema,
  orgNotFound,
  orgPatchSchema,
  orgSchema,
  orgsQuerySchema,
  orgsSchema,
  type Org,
  type OrgPatch,
} from './organizations.js';

const Id = (): ParameterDecorator => IdParam(orgNotFound);
const missing = { 404: 'No such organization' };
const taken = { 409: 'The name, the slug or a host is taken' };

@ApiTags('Provisioning')
@Controller('v1/admin/orgs')
export class AdminController {
  constructor(private readonly organizations: Organizations) {}

  @Post()
  @Documented('Create an organization', { 201: orgSchema, ...taken })
  create(@Body({ schema: orgInputSchema }) input: z.output<typeof orgInputSchema>): Promise<Org> {
    return this.organizations.create(input);
  }

  @Get()
  @Documented('List organizations, oldest first', { 200: orgsSchema })
  list(
    @Query({ schema: orgsQuerySchema }) paging: z.output<typeof orgsQuerySchema>,
  ): Promise<z.output<typeof orgsSchema>> {
    return this.organizations.list(paging);
  }

  @Get(':id')
  @Documented('Get an organization', { 200: orgSchema, ...missing })
  get(@Id() id: string): Promise<Org> {
    return this.organizations.get(id);
  }

  @Patch(':id')
  @Documented("Change an organization's name, plan and settings", { 200: orgSchema, ...missing, ...taken })
  edit(@Id() id: string, @Body({ schema: orgPatchSchema }) patch: OrgPatch): Promise<Org> {
    return this.organizations.edit(id, patch);
  }

  @Delete(':id')
  @Documented('Erase an organization, with all that it stored', { 200: acknowledgementSchema, ...missing })
  erase(@Id() id: string): Promise<Acknowledgement> {
    return this.organizations.erase(id);
  }

  @Post(':id/keys')
  @Documented('Create an API key for an organization', { 201: createdKeySchema, ...missing })
  createKey(@Id() id: string, @Body({ schema: keyInputSchema }) input: KeyInput): Promise<CreatedKey> {
    return this.organizations.createKey(id, input);
  }
}
