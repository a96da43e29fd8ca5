import { Body, Controller, Delete, Patch as HttpPatch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { Documented } from '#platform';
import { Caller } from '#tenancy';
import { acknowledgementSchema, AssetId, type Acknowledgement } from '#assets';
import { AssetUpdateService } from './asset-update.service.js';
import { Merger } from './merger.js';
import {
  bulkDeletedSchema,
  bulkDeleteSchema,
  bulkRestoredSchema,
  bulkRestoreSchema,
  bulkUpdatedSchema,
  bulkUpdateSchema,
  deletedSchema,
  deleteQuerySchema,
  mergedSchema,
  mergeSchema,
  patchSchema,
  restoredSchema,
} from './schemas.js';
import type { BulkDeleted, BulkRestored, BulkUpdated, Deleted, Merge, Merged, Patch, Restored } from './schemas.js';
import { Trash } from './trash.js';

@ApiTags('Assets')
@Controller('v1/assets')
export class LifecycleController {
  constructor(
    private readonly edits: AssetUpdateService,
    private readonly trash: Trash,
    private readonly merger: Merger,
  ) {}

  @HttpPatch(':id')
  @Documented('Change an asset', { 200: acknowledgementSchema, 404: 'No such asset' })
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

  @Post('merge')
  @Documented(
    "Give one asset its copies' tags, groups, names, missing fields and strictest access, and trash the copies",
    {
      200: mergedSchema,
      404: 'An id names no asset',
      409: 'The asset to keep is in the trash or has not passed its checks, or a copy has another owner',
    },
  )
  merge(@Caller() caller: Caller, @Body({ schema: mergeSchema }) merge: Merge): Promise<Merged> {
    return this.merger.merge(caller, merge);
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
  @Documented('Restore an asset from the trash', { 200: restoredSchema, 404: 'It is not in the trash' })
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
