import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { mergedSchema, Merger, mergeSchema, type Merge, type Merged } from './merger.js';

@ApiTags('Assets')
@Controller('v1/assets')
export class MergeController {
  constructor(private readonly merger: Merger) {}

  @Post('merge')
  @Documented(
    "Give one asset its copies' tags, groups, names, missing fields and strictest access, and trash the copies",
    {
      200: mergedSchema,
      404: 'An id names no asset',
      409: 'The asset to keep is in the trash or has not passed its checks, or a copy has another owner',
    },
    { operationId: 'LifecycleController_merge' },
  )
  merge(@Caller() caller: Caller, @Body({ schema: mergeSchema }) merge: Merge): Promise<Merged> {
    return this.merger.merge(caller, merge);
  }
}
