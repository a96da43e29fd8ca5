import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import {
  analysesSchema,
  AnalysisQueryService,
  analysisRequestSchema,
  type Analyses,
} from './analysis-query.service.js';

@ApiTags('Assets')
@Controller('v1/assets')
export class AnalysisQueryController {
  constructor(private readonly analyses: AnalysisQueryService) {}

  @Post('analysis')
  @Documented(
    'Get the analysis of up to 200 assets',
    { 200: analysesSchema },
    { operationId: 'AssetsController_analysis' },
  )
  analysis(
    @Caller() caller: Caller,
    @Body({ schema: analysisRequestSchema }) body: z.output<typeof analysisRequestSchema>,
  ): Promise<Analyses> {
    return this.analyses.of(caller, body);
  }
}
