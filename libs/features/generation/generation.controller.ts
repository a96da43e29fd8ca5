import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { IdempotencyKey, TakesIdempotencyKey } from '#upload';
import { generatedSchema, generateSchema, Generations, type Generated, type GenerateInput } from './generations.js';

@ApiTags('Upload')
@Controller('v1/assets')
export class GenerationController {
  constructor(private readonly generations: Generations) {}

  @Post('generate')
  @TakesIdempotencyKey()
  @Documented('Make a picture from a description', {
    201: generatedSchema.describe('A new asset, queued for ingest'),
    400: 'A field is wrong, or the model declined the prompt',
    402: 'Past the allowance or a cap',
    422: 'The Idempotency-Key was used for another request',
    502: 'The image provider failed',
    503: 'No image provider is configured',
  })
  generate(
    @Caller() caller: Caller,
    @Body({ schema: generateSchema }) input: GenerateInput,
    @IdempotencyKey() idempotencyKey?: string,
  ): Promise<Generated> {
    return this.generations.generate(caller, input, idempotencyKey);
  }
}
