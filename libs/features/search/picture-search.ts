import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import { fileKeys, StoredFiles } from '#assets';
import { Ledger } from '#billing';
import { WorkerRpc } from '#jobs';
import {
  BadInput,
  Database,
  decodeVector,
  messageOf,
  ObjectStore,
  requester,
  Settings,
  TooLarge,
  Unavailable,
  validate,
  warnOfIgnored,
} from '#platform';
import type { Caller } from '#tenants';
import { EmbeddingSpaces } from '#vectors';
import { pictureFormSchema, similarBodySchema, type PictureResults, type SimilarBody } from './schemas.js';
import { scopeOf } from './scope.js';
import { Similar } from './similar.js';

const maxPictureBytes = 100 * 1024 ** 2;

/** Search by a picture that comes with the request. The API decodes nothing, so it lies in the store while a worker reads it. */
@Injectable()
export class PictureSearch {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly files: StoredFiles,
    private readonly spaces: EmbeddingSpaces,
    private readonly rpc: WorkerRpc,
    private readonly similar: Similar,
    private readonly ledger: Ledger,
  ) {}

  async find(caller: Caller, request: FastifyRequest): Promise<PictureResults> {
    if (!request.isMultipart()) throw new BadInput('Send multipart/form-data, with the picture in a part named "file"');
    const { tenant } = caller;
    const fileId = await this.files.reserve(tenant);
    try {
      return await this.ledger.chargeFor(this.database, caller, { type: 'ai_search', quantity: 1 }, async () => {
        const key = fileKeys({ tenantId: tenant, fileId }).original;
        const body = await this.readForm(request, key);
        const model = await this.spaces.pictures();
        const reply = await this.rpc.ask('query', 'query.encodePicture', { model: model.name, key }, 60);
        const vector = decodeVector(Buffer.from(reply.vector, 'base64'));
        return this.similar.nearest(caller, model, vector, scopeOf(caller, body), body);
      });
    } finally {
      request.raw.unpipe().resume();
      await requester.regardless(() => this.files.discard(tenant, fileId));
    }
  }

  private async readForm(request: FastifyRequest, key: string): Promise<SimilarBody> {
    const fileSize = Math.min(maxPictureBytes, this.settings.maxUploadBytes);
    const parts = request.parts({
      limits: { fileSize, files: 1, fields: 10, fieldSize: this.settings.maxJsonBytes },
      isPartAFile: (name) => name === 'file',
    });
    let body: unknown = {};
    let size = 0;
    try {
      for await (const part of parts) {
        if (part.type === 'file') {
          await this.objects.write(key, part.file);
          size = part.file.bytesRead;
        } else if (part.fieldname === 'body')
          body = typeof part.value === 'string' ? JSON.parse(part.value || '{}') : part.value;
        else warnOfIgnored(request, pictureFormSchema, { [part.fieldname]: part.value });
      }
    } catch (error) {
      if (error instanceof Unavailable) throw error;
      if (size >= fileSize) throw new TooLarge(`The picture is larger than the limit of ${fileSize} bytes`);
      throw new BadInput(`Send one "file" part, and JSON in the "body" part: ${messageOf(error)}`);
    }
    if (size === 0) throw new BadInput('file: is missing or empty');
    const valid = validate(similarBodySchema, body);
    warnOfIgnored(request, similarBodySchema, body);
    return valid;
  }
}
