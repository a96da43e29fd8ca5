import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { EventsModule } from '#events';
import { VectorsModule } from '#vectors';
import { FaceGrouper } from './face-grouper.js';
import { FaceIndex } from './face-index.js';
import { FaceNamePropagation } from './face-name-propagation.js';
import { FacesModule } from './index.js';

@Module({
  imports: [AssetsModule, EventsModule, FacesModule, VectorsModule],
  providers: [FaceGrouper, FaceIndex, FaceNamePropagation],
  exports: [FaceGrouper],
})
export class FacesWorkerModule {}
