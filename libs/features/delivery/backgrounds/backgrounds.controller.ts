import { Body, Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { acknowledgementSchema, Documented, IdParam, type Acknowledgement } from '#platform';
import { Caller } from '#tenants';
import {
  backgroundInputSchema,
  backgroundNotFound,
  backgroundPatchSchema,
  Backgrounds,
  backgroundSchema,
  type Background,
  type BackgroundInput,
} from './backgrounds.js';

const Id = (): ParameterDecorator => IdParam(backgroundNotFound);
const answers = { 200: backgroundSchema, 404: 'No such background' };

@ApiTags('Backgrounds')
@Controller('v1/backgrounds')
export class BackgroundsController {
  constructor(private readonly backgrounds: Backgrounds) {}

  @Get()
  @Documented('List backgrounds', { 200: z.array(backgroundSchema) })
  list(@Caller() caller: Caller): Promise<Background[]> {
    return this.backgrounds.list(caller.tenant);
  }

  @Post()
  @Documented('Make a background of a picture', { 201: backgroundSchema, 404: 'No such asset' })
  create(
    @Caller() caller: Caller,
    @Body({ schema: backgroundInputSchema }) input: BackgroundInput,
  ): Promise<Background> {
    return this.backgrounds.create(caller.tenant, input);
  }

  @Get(':id')
  @Documented('Get a background', answers)
  get(@Caller() caller: Caller, @Id() id: string): Promise<Background> {
    return this.backgrounds.get(caller.tenant, id);
  }

  @Patch(':id')
  @Documented('Change a background', answers)
  edit(
    @Caller() caller: Caller,
    @Id() id: string,
    @Body({ schema: backgroundPatchSchema }) patch: z.output<typeof backgroundPatchSchema>,
  ): Promise<Background> {
    return this.backgrounds.edit(caller.tenant, id, patch);
  }

  @Delete(':id')
  @Documented('Delete a background, but not its picture', { ...answers, 200: acknowledgementSchema })
  remove(@Caller() caller: Caller, @Id() id: string): Promise<Acknowledgement> {
    return this.backgrounds.remove(caller.tenant, id);
  }
}
