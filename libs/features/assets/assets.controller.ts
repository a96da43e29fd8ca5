import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { AssetId } from './asset-id.js';
import { StorageCheck, storageCheckSchema } from './files/storage-check.js';
import { assetListSchema, AssetQueryService, type AssetList } from './listing/asset-query.service.js';
import { listQuerySchema, type ListQuery } from './listing/list-query.js';
import { assetRecordSchema, type AssetRecord } from './record.js';

@ApiTags('Assets')
@Controller('v1/assets')
export class AssetsController {
  constructor(
    private readonly library: AssetQueryService,
    private readonly storage: StorageCheck,
  ) {}

  @Get()
  @Documented('List assets', { 200: assetListSchema })
  list(@Caller() caller: Caller, @Query({ schema: listQuerySchema }) query: ListQuery): Promise<AssetList> {
    return this.library.list(caller, query);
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
}
