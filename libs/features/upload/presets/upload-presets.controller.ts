import { Body, Controller, Delete, Get, Param, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { acknowledgementSchema, Documented, type Acknowledgement } from '#platform';
import { Caller } from '#tenants';
import {
  presetInputSchema,
  presetPatchSchema,
  presetSchema,
  UploadPresets,
  type Preset,
  type PresetInput,
} from './upload-presets.js';

const answers = { 200: presetSchema, 404: 'No preset has this id or name' };
const taken = { 409: 'The name is taken' };

@ApiTags('Keys and tokens')
@Controller('v1/upload/presets')
export class UploadPresetsController {
  constructor(private readonly presets: UploadPresets) {}

  @Post()
  @Documented('Create an upload preset', { 201: presetSchema, ...taken })
  create(@Caller() caller: Caller, @Body({ schema: presetInputSchema }) input: PresetInput): Promise<Preset> {
    return this.presets.create(caller.tenant, input);
  }

  @Get()
  @Documented('List upload presets', { 200: z.object({ presets: z.array(presetSchema) }) })
  async list(@Caller() caller: Caller): Promise<{ presets: Preset[] }> {
    return { presets: await this.presets.list(caller.tenant) };
  }

  @Get(':id')
  @Documented('Get an upload preset', answers)
  get(@Caller() caller: Caller, @Param('id') id: string): Promise<Preset> {
    return this.presets.get(caller.tenant, id);
  }

  @Patch(':id')
  @Documented('Change an upload preset, for the tokens that have it already too', { ...answers, ...taken })
  edit(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: presetPatchSchema }) patch: Partial<PresetInput>,
  ): Promise<Preset> {
    return this.presets.edit(caller.tenant, id, patch);
  }

  @Delete(':id')
  @Documented('Delete an upload preset, and end its tokens', { ...answers, 200: acknowledgementSchema })
  remove(@Caller() caller: Caller, @Param('id') id: string): Promise<Acknowledgement> {
    return this.presets.remove(caller.tenant, id);
  }
}
