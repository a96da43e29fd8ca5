import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { VectorsModule } from '#vectors';
import { DuplicateRepository } from './duplicates/duplicate.repository.js';
import { Duplicates } from './duplicates/duplicates.js';
import { KnownTerms } from './known-terms.js';
import { MeaningSearch } from './meaning-search.js';
import { NewestMatches } from './newest-matches.js';
import { PictureSearch } from './picture-search.js';
import { QueryVectors } from './query-vectors.js';
import { SearchResultReader } from './search-result-reader.js';
import { SearchController } from './search.controller.js';
import { Search } from './search.js';
import { Similar } from './similar.js';
import { VectorSearch } from './vector-search.js';

@Module({
  imports: [AssetsModule, BillingModule, VectorsModule],
  controllers: [SearchController],
  providers: [
    DuplicateRepository,
    Duplicates,
    KnownTerms,
    MeaningSearch,
    NewestMatches,
    PictureSearch,
    SearchResultReader,
    VectorSearch,
    QueryVectors,
    Search,
    Similar,
  ],
  exports: [Search],
})
export class SearchModule {}
