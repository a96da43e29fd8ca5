import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { DamController } from './dam.controller.js';
import { AssetEvents } from './events.js';
import { GroupsController } from './groups.controller.js';
import { Groups } from './groups.js';
import { Relationships } from './relationships.js';

@Module({
  imports: [AssetsModule],
  controllers: [DamController, GroupsController],
  providers: [AssetEvents, Groups, Relationships],
  exports: [Groups, Relationships],
})
export class DamModule {}
