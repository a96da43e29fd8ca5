import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { foldersQuerySchema, foldersSchema, Paths, type Folders, type FoldersQuery } from './paths.js';

@ApiTags('Assets')
@Controller('v1/folders')
export class FoldersController {
  constructor(private readonly paths: Paths) {}

  @Get()
  @Documented('List the folders in a folder', { 200: foldersSchema })
  list(@Caller() caller: Caller, @Query({ schema: foldersQuerySchema }) query: FoldersQuery): Promise<Folders> {
    return this.paths.folders(caller, query);
  }
}
