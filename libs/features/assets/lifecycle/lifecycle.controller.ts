import { Body, Controller, Delete, Patch as HttpPatch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { acknowledgementSchema, Documented, type Acknowledgement } from '#platform';
import { Caller } from '#tenants';
import { AssetId } from '../asset-id.js';
import { AssetUpdateService } from './asset-update.service.js';
import {
  bulkDeletedSchema,
  bulkDeleteSchema,
  bulkRestoredSchema,
  bulkRestoreSchema,
  bulkUpdatedSchema,
  bulkUpdateSchema,
  deletedSchema,
  deleteQuerySchema,
  patchSchema,
  restoredSchema,
  type BulkDeleted,
  type BulkRestored,
  type BulkUpdated,
  type Deleted,
  type Patch,
  type Restored,
} from './schemas.js';
import { Trash } from './trash.js';

@ApiTags('Assets')
@Controller('v1/assets')
export class LifecycleController {
  constructor(
    private readonly edits: AssetUpdateService,
    private readonly trash: Trash,
  ) {}

  @HttpPatch(':id')
  @Documented('Change an asset', { 200: acknowledgementSchema, 404: 'No such asset', 409: 'The path is in use' })
  edit(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Body({ schema: patchSchema }) patch: Patch,
  ): Promise<Acknowledgement> {
    return this.edits.apply(caller, id, patch);
  }

  @Post('bulk-update')
  @Documented('Make the same change to up to 1,000 assets', { 200: bulkUpdatedSchema })
  editMany(
    @Caller() caller: Caller,
    @Body({ schema: bulkUpdateSchema }) { ids, ...patch }: z.output<typeof bulkUpdateSchema>,
  ): Promise<BulkUpdated> {
    return this.edits.applyToMany(caller, ids, patch);
  }

  @Delete(':id')
  @Documented('Trash an asset, or delete it for good', { 200: deletedSchema, 404: 'No such asset' })
  delete(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Query({ schema: deleteQuerySchema }) { force }: z.output<typeof deleteQuerySchema>,
  ): Promise<Deleted> {
    return this.trash.delete(caller, id, force);
  }

  @Post('bulk-delete')
  @Documented('Trash several assets, or delete them for good', { 200: bulkDeletedSchema })
  deleteMany(
    @Caller() caller: Caller,
    @Body({ schema: bulkDeleteSchema }) { ids, force, onlyTrashed }: z.output<typeof bulkDeleteSchema>,
  ): Promise<BulkDeleted> {
    return this.trash.deleteMany(caller, ids, force, onlyTrashed);
  }

  @Post(':id/restore')
  @Documented('Restore an asset from the trash', {
    200: restoredSchema,
    404: 'It is not in the trash',
    409: 'Another asset has its path',
  })
  restore(@Caller() caller: Caller, @AssetId() id: string): Promise<Restored> {
    return this.trash.restore(caller, id);
  }

  @Post('bulk-restore')
  @Documented('Restore several assets', { 200: bulkRestoredSchema })
  restoreMany(
    @Caller() caller: Caller,
    @Body({ schema: bulkRestoreSchema }) { ids }: z.output<typeof bulkRestoreSchema>,
  ): Promise<BulkRestored> {
    return this.trash.restoreMany(caller, ids);
  }
}
