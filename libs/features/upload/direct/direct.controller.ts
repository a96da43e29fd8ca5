import type { FastifyReply } from 'fastify';
import { Body, Controller, Delete, Get, Head, Param, Patch, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { IdempotencyKey, TakesIdempotencyKey } from '../idempotency.js';
import {
  directUploadSchema as schema,
  presignedSchema,
  signedUploadSchema,
  signUploadSchema,
  type DirectUpload,
  type Presigned,
  type SignedUpload,
} from '../schemas.js';
import { Presigner } from './presigner.js';
import { Tus, tusPath } from './tus.js';

const upload = `${tusPath}/tus-uploads/:id`;
const missing = 'No such upload';

@ApiTags('Upload')
@Controller()
export class DirectController {
  constructor(
    private readonly presigner: Presigner,
    private readonly tus: Tus,
  ) {}

  @Get('v1/assets/presigned')
  @Documented('Get a URL to PUT a file to', { 200: presignedSchema })
  presign(@Caller() caller: Caller, @Query({ schema }) file: DirectUpload): Promise<Presigned> {
    return this.presigner.presign(caller, file);
  }

  @Post('v1/upload/sign')
  @TakesIdempotencyKey()
  @Documented('Make a pending asset, and a URL to PUT its file to', {
    200: signedUploadSchema,
    422: 'The Idempotency-Key was used for another request',
  })
  sign(
    @Caller() caller: Caller,
    @Body({ schema: signUploadSchema }) file: DirectUpload,
    @IdempotencyKey() idempotencyKey?: string,
  ): Promise<SignedUpload> {
    return this.presigner.sign(caller, file, idempotencyKey);
  }

  @Post(tusPath)
  @Documented('Begin a resumable upload (TUS 1.0)', {
    201: '`Location` is the upload',
    400: 'The metadata has no `name` or `filename`',
    402: 'The file would pass a spending limit',
    413: 'The file is past the limit',
  })
  begin(@Caller() caller: Caller, @Res() reply: FastifyReply): Promise<void> {
    return this.tus.handle(caller, reply);
  }

  @Head(upload)
  @Documented('Ask how far a resumable upload has come', {
    200: 'See `Upload-Offset`',
    404: `${missing}, or it has been registered`,
  })
  offset(@Caller() caller: Caller, @Param('id') id: string, @Res() reply: FastifyReply): Promise<void> {
    return this.tus.handle(caller, reply, id);
  }

  @Patch(upload)
  @Documented('Send more of a resumable upload', { 204: 'Stored', 404: missing, 409: 'The offset is wrong' })
  append(@Caller() caller: Caller, @Param('id') id: string, @Res() reply: FastifyReply): Promise<void> {
    return this.tus.handle(caller, reply, id);
  }

  @Delete(upload)
  @Documented('Give up a resumable upload', { 204: 'Removed', 404: missing })
  terminate(@Caller() caller: Caller, @Param('id') id: string, @Res() reply: FastifyReply): Promise<void> {
    return this.tus.handle(caller, reply, id);
  }
}
