import type { FastifyRequest } from 'fastify';
import { Body, Controller, Get, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { AssetId } from '#assets';
import { Documented, FormBody } from '#platform';
import { Caller } from '#tenants';
import {
  Duplicates,
  duplicatesQuerySchema,
  duplicatesSchema,
  type DuplicateGroups,
  type DuplicatesQuery,
} from './duplicates/duplicates.js';
import { PictureSearch } from './picture-search.js';
import {
  pictureFormSchema,
  pictureResultsSchema,
  searchBodySchema,
  searchQuerySchema,
  searchResultsSchema,
  similarBodySchema,
  similarQuerySchema,
  similarResultsSchema,
  type Paging,
  type PictureResults,
  type SearchBody,
  type SearchResults,
  type SimilarBody,
  type SimilarQuery,
  type SimilarResults,
} from './schemas.js';
import { Search } from './search.js';
import { Similar } from './similar.js';

@ApiTags('Search')
@Controller('v1')
export class SearchController {
  constructor(
    private readonly search: Search,
    private readonly similar: Similar,
    private readonly pictures: PictureSearch,
    private readonly duplicates: Duplicates,
  ) {}

  @Post('search')
  @Documented('Search by keyword or by meaning', {
    200: searchResultsSchema,
    503: 'In `ai` mode, Milvus or the query encoder is down',
  })
  find(
    @Caller() caller: Caller,
    @Body({ schema: searchBodySchema }) body: SearchBody,
    @Query({ schema: searchQuerySchema }) paging: Paging,
  ): Promise<SearchResults> {
    return this.search.find(caller, body, paging);
  }

  @Post('search/image')
  @FormBody(pictureFormSchema)
  @Documented('Find assets that look like a picture, which is not kept', {
    200: pictureResultsSchema,
    400: 'The file is missing, or is no picture',
    413: 'It is past the limit',
  })
  findByPicture(@Caller() caller: Caller, @Req() request: FastifyRequest): Promise<PictureResults> {
    return this.pictures.find(caller, request);
  }

  @Get('duplicates')
  @Documented('List pictures that are resized, saved again or lightly cropped copies of each other', {
    200: duplicatesSchema,
  })
  listDuplicates(
    @Caller() caller: Caller,
    @Query({ schema: duplicatesQuerySchema }) query: DuplicatesQuery,
  ): Promise<DuplicateGroups> {
    return this.duplicates.list(caller, query);
  }

  @Get('assets/:id/similar')
  @Documented('Find similar assets', { 200: similarResultsSchema, 404: 'No such asset' })
  findSimilar(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Query({ schema: similarQuerySchema }) query: SimilarQuery,
  ): Promise<SimilarResults> {
    return this.similar.to(caller, id, query);
  }

  @Post('assets/:id/similar')
  @Documented('Find similar assets, with filters', { 200: similarResultsSchema, 404: 'No such asset' })
  filterSimilar(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Body({ schema: similarBodySchema }) body: SimilarBody,
  ): Promise<SimilarResults> {
    return this.similar.to(caller, id, body);
  }
}
