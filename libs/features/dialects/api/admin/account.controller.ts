import { Delete, Get, Param, Post, Put } from '@nestjs/common';
import { CloudinaryController, TakesForms } from '../call.guard.js';
import { Call } from '../call.js';
import type { Json } from '../resources/answers.js';
import { AccountApi } from './account-api.js';

@CloudinaryController()
export class AccountApiController {
  constructor(private readonly account: AccountApi) {}

  @Get('ping')
  ping(): Json {
    return { status: 'ok' };
  }

  @Get('usage')
  usage(@Call() call: Call): Promise<Json> {
    return this.account.usage(call);
  }

  @Get('transformations')
  listTransformations(@Call() call: Call): Promise<Json> {
    return this.account.listTransformations(call);
  }

  @Post('transformations')
  @TakesForms()
  createTransformation(@Call() call: Call): Promise<Json> {
    return this.account.createTransformation(call);
  }

  @Put('transformations')
  @TakesForms()
  updateTransformation(@Call() call: Call): Promise<Json> {
    return this.account.updateTransformation(call);
  }

  @Delete('transformations')
  @TakesForms()
  deleteTransformation(@Call() call: Call): Promise<Json> {
    return this.account.deleteTransformation(call);
  }

  @Get('upload_presets')
  listPresets(@Call() call: Call): Promise<Json> {
    return this.account.listPresets(call);
  }

  @Get('upload_presets/:name')
  getPreset(@Call() call: Call, @Param('name') name: string): Promise<Json> {
    return this.account.getPreset(call, name);
  }

  @Post('upload_presets')
  @TakesForms()
  createPreset(@Call() call: Call): Promise<Json> {
    return this.account.createPreset(call);
  }

  @Put('upload_presets/:name')
  @TakesForms()
  updatePreset(@Call() call: Call, @Param('name') name: string): Promise<Json> {
    return this.account.updatePreset(call, name);
  }

  @Delete('upload_presets/:name')
  @TakesForms()
  deletePreset(@Call() call: Call, @Param('name') name: string): Promise<Json> {
    return this.account.deletePreset(call, name);
  }
}
