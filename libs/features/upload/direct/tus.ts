import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import { DataStore, ERRORS, MemoryLocker, Server } from '@tus/server';
import { Database, fileTooLarge, NotFound, ObjectStore, Refusal, Settings, Unavailable } from '#platform';
import type { Caller } from '#tenants';
import { maxBytesUnder } from '../presets/preset-rules.js';
import { isTusKey, tusKey } from './keys.js';
import { StagedUploads } from './staged-uploads.js';
import { namelessUpload, TusStore } from './tus-store.js';

export const tusPath = '/v1/upload/resumable';

/** TUS 1.0. Each request gets a server of its own, over a store that can see only its tenant's uploads. */
@Injectable()
export class Tus {
  private readonly locker = new MemoryLocker();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
    private readonly staged: StagedUploads,
  ) {}

  /** What the server supports. Asking needs no credential, and touches no upload. */
  describe(reply: FastifyReply): Promise<void> {
    return this.serve(Object.assign(new DataStore(), { extensions: TusStore.extensions }), reply);
  }

  async handle({ tenant, userId, preset }: Caller, reply: FastifyReply, id?: string): Promise<void> {
    // Refused here, since the library's errors are plain text and the contract gives this one as JSON.
    if (id === undefined && !/(^|,)\s*(file)?name /.test(String(reply.request.headers['upload-metadata']))) {
      reply.header('tus-resumable', '1.0.0');
      throw namelessUpload();
    }
    // Checked before the library takes its lock, which would interrupt the owner's request.
    if (id !== undefined && !(isTusKey(tusKey(id)) && (await this.staged.find(tenant, tusKey(id)))))
      throw new NotFound('Upload not found');
    await this.serve(new TusStore(tenant, userId, this.database, this.objects, this.staged), reply, { id, preset });
  }

  private async serve(
    datastore: DataStore,
    reply: FastifyReply,
    { id, preset }: { id?: string } & Pick<Caller, 'preset'> = {},
  ): Promise<void> {
    const { baseUrl } = this.settings;
    const maxSize = maxBytesUnder(preset, this.settings.maxResumableBytes);
    const server = new Server({
      path: tusPath,
      datastore,
      maxSize,
      locker: this.locker,
      lockDrainTimeout: 200,
      allowedHeaders: ['x-org-id', 'x-external-user-id'],
      getFileIdFromRequest: () => id,
      generateUrl: (_, upload) => `${baseUrl}${tusPath}/${tusKey(upload.id)}`,
      onResponseError: (_, thrown) => {
        const error = thrown === ERRORS.ERR_MAX_SIZE_EXCEEDED ? fileTooLarge(maxSize) : thrown;
        if ('status_code' in error) return undefined;
        if (error instanceof Refusal) return { status_code: error.status, body: error.message };
        reply.log.error({ err: error }, 'resumable upload failed');
        return error instanceof Unavailable
          ? { status_code: 503, body: error.message }
          : { status_code: 500, body: 'Internal server error' };
      },
    });
    await server.handle(reply.request.raw, reply.hijack().raw);
  }
}
