import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { FacesModule } from '#faces';
import { ofUser, sql } from '#platform';
import { Ownership, TenantsModule } from '#tenants';
import { DamController } from './dam.controller.js';
import { AssetEvents } from './events.js';
import { GroupsController } from './groups.controller.js';
import { Groups } from './groups.js';
import { MergeController } from './merge/merge.controller.js';
import { Merger } from './merge/merger.js';
import { bothEnds, Relationships } from './relationships.js';

@Module({
  imports: [AssetsModule, FacesModule, TenantsModule],
  controllers: [DamController, GroupsController, MergeController],
  providers: [AssetEvents, Groups, Merger, Relationships],
  exports: [Groups, Relationships],
})
export class DamModule {
  constructor(ownership: Ownership) {
    ownership.register('group', {
      missing: 'Group not found',
      select: (ids, user) => sql`SELECT id FROM asset_group WHERE id = ANY (${ids}) AND ${ofUser(user)}`,
    });
    ownership.register('relationship', {
      missing: 'Relationship not found',
      select: (ids, user) =>
        sql`SELECT id FROM asset_relationship WHERE id = ANY (${ids}) AND ${bothEnds(ofUser(user))}`,
    });
  }
}
