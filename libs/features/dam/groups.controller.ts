import { Body, Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { acknowledgementSchema, Documented, IdParam, type Acknowledgement } from '#platform';
import { Caller } from '#tenants';
import {
  groupInputSchema,
  groupNotFound,
  groupPatchSchema,
  Groups,
  groupSchema,
  membersSchema,
  type Group,
  type GroupInput,
} from './groups.js';

const Id = (): ParameterDecorator => IdParam(groupNotFound);
const answers = { 200: groupSchema, 404: 'No such group or asset' };

@ApiTags('Asset management')
@Controller('v1/dam/groups')
export class GroupsController {
  constructor(private readonly groups: Groups) {}

  @Post()
  @Documented('Create a group', { 201: groupSchema })
  create(@Caller() caller: Caller, @Body({ schema: groupInputSchema }) input: GroupInput): Promise<Group> {
    return this.groups.create(caller, input);
  }

  @Get()
  @Documented('List groups', { 200: z.array(groupSchema) })
  list(@Caller() caller: Caller): Promise<Group[]> {
    return this.groups.list(caller);
  }

  @Get(':id')
  @Documented('Get a group', answers)
  get(@Caller() caller: Caller, @Id() id: string): Promise<Group> {
    return this.groups.get(caller, id);
  }

  @Patch(':id')
  @Documented('Change a group', answers)
  edit(
    @Caller() caller: Caller,
    @Id() id: string,
    @Body({ schema: groupPatchSchema }) patch: Partial<GroupInput>,
  ): Promise<Group> {
    return this.groups.edit(caller, id, patch);
  }

  @Delete(':id')
  @Documented('Delete a group, but not its assets', { ...answers, 200: acknowledgementSchema })
  remove(@Caller() caller: Caller, @Id() id: string): Promise<Acknowledgement> {
    return this.groups.remove(caller, id);
  }

  @Post(':id/assets')
  @Documented('Add assets to a group', answers)
  addAssets(
    @Caller() caller: Caller,
    @Id() id: string,
    @Body({ schema: membersSchema }) { ids }: { ids: string[] },
  ): Promise<Group> {
    return this.groups.addAssets(caller, id, ids);
  }

  @Delete(':id/assets')
  @Documented('Take assets out of a group', answers)
  removeAssets(
    @Caller() caller: Caller,
    @Id() id: string,
    @Body({ schema: membersSchema }) { ids }: { ids: string[] },
  ): Promise<Group> {
    return this.groups.removeAssets(caller, id, ids);
  }
}
