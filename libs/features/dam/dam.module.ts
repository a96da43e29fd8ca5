import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { FacesModule } from '#faces';
import { DamController } from './dam.controller.js';
import { AssetEvents } from './events.js';
import { GroupsController } from './groups.controller.js';
import { Groups } from './groups.js';
import { MergeController } from './merge/merge.controller.js';
import { Merger } from './merge/merger.js';
import { Relationships } from './relationships.js';

@Module({
  imports: [AssetsModule, FacesModule],
  controllers: [DamController, GroupsController, MergeController],
  providers: [AssetEvents, Groups, Merger, Relationships],
  exports: [Groups, Relationships],
})
export class DamModule {}
