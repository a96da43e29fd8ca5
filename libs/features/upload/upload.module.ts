import type { FastifyInstance } from 'fastify';
import multipart from '@fastify/multipart';
import { Module } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { FacesModule } from '#faces';
import { PipelineModule } from '#ingest';
import { ofUser, sql } from '#platform';
import { Ownership, TenantsModule } from '#tenants';
import { VectorsModule } from '#vectors';
import { AssetCreator } from './asset-creator.js';
import { Deduplication } from './deduplication.js';
import { ChunkedUploads } from './direct/chunked-uploads.js';
import { DirectController } from './direct/direct.controller.js';
import { Presigner } from './direct/presigner.js';
import { Registration } from './direct/registration.js';
import { StagedUploads } from './direct/staged-uploads.js';
import { Tus, tusPath } from './direct/tus.js';
import { FileReceiver } from './file-receiver.js';
import { IdempotencyModule } from './idempotency.js';
import { Inheritance } from './inheritance.js';
import { MultipartReader } from './multipart-reader.js';
import { UploadPresetsController } from './presets/upload-presets.controller.js';
import { UploadPresets } from './presets/upload-presets.js';
import { Overwrites } from './replacement/overwrites.js';
import { ReplacementRepository } from './replacement/replacement.repository.js';
import { Replacements } from './replacement/replacements.js';
import { UploadController } from './upload.controller.js';
import { Uploads } from './uploads.js';

@Module({
  imports: [AssetsModule, BillingModule, FacesModule, IdempotencyModule, PipelineModule, TenantsModule, VectorsModule],
  exports: [ChunkedUploads, FileReceiver, StagedUploads, Uploads],
  controllers: [UploadController, DirectController, UploadPresetsController],
  providers: [
    AssetCreator,
    ChunkedUploads,
    Deduplication,
    FileReceiver,
    Inheritance,
    MultipartReader,
    Overwrites,
    Presigner,
    Registration,
    ReplacementRepository,
    Replacements,
    StagedUploads,
    Tus,
    UploadPresets,
    Uploads,
  ],
})
export class UploadModule {
  constructor({ httpAdapter }: HttpAdapterHost, tus: Tus, ownership: Ownership) {
    ownership.register('upload', {
      missing: 'Upload not found',
      form: /^[0-9a-f]{32}$/,
      select: (ids, user) => sql`
        SELECT right(key, 32) AS id FROM staged_upload WHERE key = ANY (${ids.map((id) => `tus-uploads/${id}`)}) AND ${ofUser(user)}`,
    });
    const server = httpAdapter.getInstance<FastifyInstance>();
    void server.register(multipart);
    // The body is left unread, for the TUS server to stream.
    server.addContentTypeParser('application/offset+octet-stream', (_request, _body, done) => done(null));
    for (const path of [tusPath, `${tusPath}/*`]) server.options(path, (_, reply) => tus.describe(reply));
  }
}
