import { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import { StoredFiles } from '#assets';
import { Outbox, Preemption } from '#jobs';
import { BadInput, parseRemoteUrl, validate, warnOfIgnored } from '#platform';
import type { Caller } from '#tenants';
import { AssetCreator, type IncomingFile, type UploadResult } from './asset-creator.js';
import { claimedType } from './claimed-type.js';
import { Registration } from './direct/registration.js';
import { FileReceiver } from './file-receiver.js';
import { keyed } from './idempotency.js';
import { MultipartReader, type ReceivedPart } from './multipart-reader.js';
import { limitsOf, maxBytesUnder, ofAllowedType, withPreset } from './presets/preset-rules.js';
import { nameInUrl } from './remote-name.js';
import { Overwrites } from './replacement/overwrites.js';
import { uploadFieldsSchema, type Submission, type UploadQuery } from './schemas.js';

/** `POST /v1/assets`: a file in a form, a URL to fetch, or a direct upload to register. */
@Injectable()
export class Uploads {
  constructor(
    private readonly files: StoredFiles,
    private readonly multipart: MultipartReader,
    private readonly registration: Registration,
    private readonly receiver: FileReceiver,
    private readonly creator: AssetCreator,
    private readonly overwrites: Overwrites,
    private readonly outbox: Outbox,
    private readonly preemption: Preemption,
  ) {}

  async accept(
    caller: Caller,
    request: FastifyRequest,
    query: UploadQuery,
    idempotencyKey?: string,
  ): Promise<UploadResult> {
    await this.preemption.beforeUpload();
    if (!request.isMultipart()) {
      const given = Object.entries(request.body ?? {}).filter(([, value]) => value !== null);
      warnOfIgnored(request, uploadFieldsSchema, request.body);
      const fields = validate(uploadFieldsSchema, Object.fromEntries(given));
      return this.submit(caller, { ...fields, ...query }, { idempotencyKey });
    }
    await this.outbox.assertRoom(caller.tenant);
    const fileId = await this.files.reserve(caller.tenant);
    try {
      const { fields, incoming } = await this.multipart.read(caller, request, fileId);
      return await this.submit(caller, { ...fields, ...query }, { sent: incoming, idempotencyKey });
    } finally {
      // The rest of a refused body is read and dropped, or the client would see a reset in place of the answer.
      request.raw.unpipe().resume();
      // Does nothing once an asset has the file.
      await this.files.discard(caller.tenant, fileId);
    }
  }

  /** For a file that is already in memory. */
  async acceptBytes(
    caller: Caller,
    submission: Submission,
    about: Pick<IncomingFile, 'name' | 'declaredType'>,
    bytes: Buffer,
  ): Promise<UploadResult> {
    const claimed = claimedType(about.declaredType, about.name);
    const source = ofAllowedType(Readable.from([bytes]), caller.preset?.types, claimed);
    const fileId = await this.files.reserve(caller.tenant);
    try {
      const maxBytes = maxBytesUnder(caller.preset, bytes.length);
      const file = await this.receiver.receive(caller.tenant, fileId, source, maxBytes);
      return await this.submit(caller, submission, { sent: { ...about, via: 'agent', file } });
    } finally {
      await this.files.discard(caller.tenant, fileId);
    }
  }

  async submit(
    caller: Caller,
    given: Submission,
    { sent, idempotencyKey }: { sent?: ReceivedPart; idempotencyKey?: string } = {},
  ): Promise<UploadResult> {
    const submission = withPreset(given, caller);
    const { url, s3Key, originalName } = submission;
    if ([sent, url, s3Key].filter(Boolean).length > 1) throw new BadInput('Send only one of a file, url and s3Key');
    await this.creator.check(caller, submission);
    const request = keyed(caller, idempotencyKey, ['upload', given, sent?.name, sent?.file.fileHash]);
    if (s3Key) return this.registration.register(caller, submission, s3Key, request);
    const incoming = url ? remoteFile(parseRemoteUrl(url), originalName !== undefined, caller) : sent;
    if (!incoming)
      throw new BadInput(
        'Send a file in a multipart part named "file" (with curl, -F file=@photo.jpg), a url, or an s3Key',
      );
    return this.overwrites.createOrReplace({ caller, submission, incoming, idempotency: request }, (tx) =>
      this.creator.create(tx, caller, submission, incoming),
    );
  }
}

function remoteFile(url: URL, named: boolean, caller: Caller): IncomingFile {
  const source = { url: url.href, named, limits: limitsOf(caller) };
  return { via: 'url', name: nameInUrl(url), declaredType: undefined, file: { source, size: 0 } };
}
