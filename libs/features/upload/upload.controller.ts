import type { FastifyReply, FastifyRequest } from 'fastify';
import { Controller, Get, Param, Post, Put, Query, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { AssetId, assetRecordSchema, versionsSchema, type AssetRecord, type VersionList } from '#assets';
import { Documented, FormBody } from '#platform';
import { Caller } from '#tenants';
import { IdempotencyKey, TakesIdempotencyKey } from './idempotency.js';
import { Replacements } from './replacement/replacements.js';
import { uploadedSchema, uploadFieldsSchema, uploadQuerySchema, type UploadQuery } from './schemas.js';
import { Uploads } from './uploads.js';

const formSchema = z.object({ file: z.file().optional().describe('In a form only.'), ...uploadFieldsSchema.shape });
const replacementSchema = z.object({ file: z.file(), originalName: uploadFieldsSchema.shape.originalName });

@ApiTags('Upload')
@Controller('v1')
export class UploadController {
  constructor(
    private readonly uploads: Uploads,
    private readonly replacements: Replacements,
  ) {}

  @Post('assets')
  @FormBody(formSchema, 'application/json')
  @TakesIdempotencyKey()
  @Documented(
    'Upload a file, fetch a URL, or register a direct upload',
    {
      201: uploadedSchema.describe('Stored, and queued for ingest'),
      200: uploadedSchema.describe(
        "The tenant has these bytes, or this s3Key, already. This is the uploader's asset of them. Or the asset at the path was overwritten",
      ),
      400: 'The file is empty or missing, or a field is wrong',
      403: "The s3Key is not one of the caller's uploads, or `render_on_upload` asks for more than the caller may",
      409: 'The path is in use',
      413: 'The file is past the limit',
      415: "The file is of a type that the token's preset does not allow",
      422: 'The Idempotency-Key was used for another request, or the file that was to overwrite another did not pass its checks',
    },
    { status: 201 },
  )
  async upload(
    @Caller() caller: Caller,
    @Query({ schema: uploadQuerySchema }) query: UploadQuery,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
    @IdempotencyKey() idempotencyKey?: string,
  ): Promise<void> {
    const { status, body } = await this.uploads.accept(caller, request, query, idempotencyKey);
    await reply.code(status).send(body);
  }

  @Put('assets/:id/file')
  @FormBody(replacementSchema)
  @Documented("Replace an asset's file, keeping its id, its URLs, its tags and its metadata", {
    200: assetRecordSchema.describe('Its URLs give the new file, which is being analysed'),
    404: 'No such asset',
    422: 'The new file did not pass the scan or moderation, or is damaged. The old one stays',
  })
  replace(@Caller() caller: Caller, @AssetId() id: string, @Req() request: FastifyRequest): Promise<AssetRecord> {
    return this.replacements.replace(caller, id, request);
  }

  @Get('assets/:id/versions')
  @Documented("List an asset's earlier files", { 200: versionsSchema, 404: 'No such asset' })
  versions(@Caller() caller: Caller, @AssetId() id: string): Promise<VersionList> {
    return this.replacements.versionsOf(caller, id);
  }

  @Post('assets/:id/versions/:version/restore')
  @Documented("Make an earlier file the asset's next version", {
    200: assetRecordSchema,
    404: 'No such asset or version',
    422: 'The file no longer passes the scan or moderation',
  })
  restoreVersion(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Param('version', { schema: z.coerce.number().int().min(1).max(1e9) }) version: number,
  ): Promise<AssetRecord> {
    return this.replacements.restore(caller, id, version);
  }
}
