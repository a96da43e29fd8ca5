import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { FacesModule } from '#faces';
import { VectorsModule } from '#vectors';
import { DuplicateRepository } from './duplicates/duplicate.repository.js';
import { Duplicates } from './duplicates/duplicates.js';
import { FacetCounter } from './keyword-index/facet-counter.js';
import { KeywordIndexModule } from './keyword-index/keyword-index.module.js';
import { ScopedIndexes } from './keyword-index/scoped-index.js';
import { KeywordSearch } from './keywords/keyword-search.js';
import { MeaningSearch } from './meaning/meaning-search.js';
import { MeaningVectors } from './meaning/meaning-vectors.js';
import { PassageReranker } from './meaning/passage-reranker.js';
import { QueryScorer } from './meaning/query-scorer.js';
import { PictureSearch } from './picture-search.js';
import { QueryVectors } from './query-vectors.js';
import { SearchResultReader } from './search-result-reader.js';
import { SearchController } from './search.controller.js';
import { Search } from './search.js';
import { Similar } from './similar.js';
import { VectorSearch } from './vector-search.js';

@Module({
  imports: [AssetsModule, BillingModule, FacesModule, KeywordIndexModule, VectorsModule],
  controllers: [SearchController],
  providers: [
    DuplicateRepository,
    Duplicates,
    FacetCounter,
    KeywordSearch,
    MeaningSearch,
    MeaningVectors,
    PassageReranker,
    PictureSearch,
    ScopedIndexes,
    SearchResultReader,
    VectorSearch,
    QueryScorer,
    QueryVectors,
    Search,
    Similar,
  ],
  exports: [Search, Similar],
})
export class SearchModule {}
