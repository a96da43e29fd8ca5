import type { IncomingMessage } from 'node:http';
import type { FastifyInstance } from 'fastify';
import { Module } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { AssetRoutesModule, AssetsModule } from '#assets';
import { BillingRoutesModule } from '#billing';
import { DeliveryModule } from '#delivery';
import { SearchModule } from '#search';
import { SourcesModule } from '#sources';
import { AccessModule, TenantRoutesModule, TenantsModule } from '#tenants';
import { UploadModule } from '#upload';
import { AccountModule } from '../account/account.module.js';
import { CloudinaryCredentialsController } from '../account/credentials.controller.js';
import { CloudinaryCredentials } from '../account/credentials.js';
import { AccountApi } from './admin/account-api.js';
import { AccountApiController } from './admin/account.controller.js';
import { FoldersApi } from './admin/folders-api.js';
import { ResourcesApi } from './admin/resources-api.js';
import { ResourcesController } from './admin/resources.controller.js';
import { CloudinaryAuthentication } from './authentication.js';
import { answerErrorsAsCloudinary } from './errors.js';
import { FormReader } from './form-reader.js';
import { Notifications } from './notifications.js';
import { Annotations } from './resources/annotations.js';
import { Answers } from './resources/answers.js';
import { ResourceRepository } from './resources/resource.repository.js';
import { SearchApi } from './search/search-api.js';
import { ChangeApi } from './upload/change-api.js';
import { Chunks } from './upload/chunks.js';
import { SentFiles } from './upload/sent-file.js';
import { UploadTransformations } from './upload/transformations.js';
import { UploadApi } from './upload/upload-api.js';
import { UploadApiController } from './upload/upload.controller.js';

/** Cloudinary's Upload, Admin and Search APIs, over our own services. */
@Module({
  imports: [
    AccessModule,
    AccountModule,
    AssetRoutesModule,
    AssetsModule,
    BillingRoutesModule,
    DeliveryModule,
    SearchModule,
    SourcesModule,
    TenantRoutesModule,
    TenantsModule,
    UploadModule,
  ],
  controllers: [AccountApiController, CloudinaryCredentialsController, ResourcesController, UploadApiController],
  providers: [
    AccountApi,
    Annotations,
    Answers,
    ChangeApi,
    Chunks,
    CloudinaryAuthentication,
    CloudinaryCredentials,
    FoldersApi,
    FormReader,
    Notifications,
    ResourceRepository,
    ResourcesApi,
    SearchApi,
    SentFiles,
    UploadApi,
    UploadTransformations,
  ],
})
export class CloudinaryApiModule {
  constructor({ httpAdapter }: HttpAdapterHost) {
    const fastify = httpAdapter.getInstance<FastifyInstance>();
    answerErrorsAsCloudinary(fastify);
    // The Node SDK escapes this one slash, and the router would not match it.
    fastify.server.prependListener('request', (request: IncomingMessage) => {
      request.url = request.url?.replace(/^(\/v1_1\/[\w-]+\/resources)%2F/, '$1/');
    });
  }
}
