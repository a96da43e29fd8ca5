import { Module } from '@nestjs/common';
import { assetExists, AssetsModule } from '#assets';
import { EventsModule } from '#events';
import { ofUser, sql } from '#platform';
import { Ownership, TenantsModule } from '#tenants';
import { FaceAppearances } from './face-appearances.js';
import { FaceNameMerger } from './face-name-merger.js';
import { FaceNamingService } from './face-naming.service.js';
import { FaceRepository } from './face.repository.js';
import { FacesController } from './faces.controller.js';
import { PeopleEditor } from './people/people-editor.js';
import { PeopleReader } from './people/people-reader.js';
import { PeopleController } from './people/people.controller.js';

export { FaceAppearances, type WantedPeople } from './face-appearances.js';
export { FaceGrouper } from './face-grouper.js';
export { FaceNameMerger } from './face-name-merger.js';
export { FaceNamingService } from './face-naming.service.js';
export { FaceRepository, type Face, type NewFace } from './face.repository.js';
export { facesMigrations } from './migrations.js';
export { showingPerson } from './queries.js';
export { facesTables } from './tables.js';
export { trackFaces, type FrameFaces } from './tracking.js';

@Module({
  imports: [AssetsModule, EventsModule],
  providers: [FaceAppearances, FaceNameMerger, FaceNamingService, FaceRepository],
  exports: [FaceAppearances, FaceNameMerger, FaceNamingService, FaceRepository],
})
export class FacesModule {}

@Module({
  imports: [AssetsModule, FacesModule, TenantsModule],
  controllers: [FacesController, PeopleController],
  providers: [PeopleEditor, PeopleReader],
})
export class FaceRoutesModule {
  constructor(ownership: Ownership) {
    ownership.register('face', {
      missing: 'Face not found',
      select: (ids, user) =>
        sql`SELECT face_id AS id FROM face WHERE face_id = ANY (${ids}) AND ${assetExists(sql`asset_id`, ofUser(user))}`,
    });
  }
}
