import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';
import { AssetId, assetRecordSchema, type AssetRecord } from '#assets';
import { Documented } from '#platform';
import { Caller } from '#tenancy';
import { downloadQuerySchema, Downloads } from './downloads.js';
import {
  AnalysisQueryService,
  analysesSchema,
  analysisRequestSchema,
  type Analyses,
} from './analysis-query.service.js';
import { assetListSchema, AssetQueryService, type AssetList } from './asset-query.service.js';
import { listQuerySchema, type ListQuery } from './list-query.js';
import { StorageCheck, storageCheckSchema } from './storage-check.js';

@ApiTags('Assets')
@Controller('v1/assets')
export class AssetsController {
  constructor(
    private readonly library: AssetQueryService,
    private readonly downloads: Downloads,
    private readonly analyses: AnalysisQueryService,
    private readonly storage: StorageCheck,
  ) {}

  @Get()
  @Documented('List assets', { 200: assetListSchema })
  list(@Caller() caller: Caller, @Query({ schema: listQuerySchema }) query: ListQuery): Promise<AssetList> {
    return this.library.list(caller, query);
  }

  @Post('analysis')
  @Documented('Get the analysis of up to 200 assets', { 200: analysesSchema })
  analysis(
    @Caller() caller: Caller,
    @Body({ schema: analysisRequestSchema }) body: z.output<typeof analysisRequestSchema>,
  ): Promise<Analyses> {
    return this.analyses.of(caller, body);
  }

  @Get('debug/s3')
  @Documented('Check the object store', { 200: storageCheckSchema })
  checkStorage(): Promise<z.output<typeof storageCheckSchema>> {
    return this.storage.run();
  }

  @Get(':id')
  @Documented('Get an asset', { 200: assetRecordSchema, 404: 'No such asset' })
  get(@Caller() caller: Caller, @AssetId() id: string): Promise<AssetRecord> {
    return this.library.get(caller, id);
  }

  @Get(':id/download')
  @Documented('Download the stored file', {
    200: 'The file',
    206: 'The range that was asked for',
    403: 'The asset is blocked',
    404: 'No such asset',
    501: '`variant=pdf` needs LibreOffice, which is not installed',
  })
  download(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Query({ schema: downloadQuerySchema }) query: z.output<typeof downloadQuerySchema>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.downloads.send(caller.tenant, id, query, reply);
  }
}
