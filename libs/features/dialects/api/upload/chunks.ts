import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { BadInput } from '#platform';
import { ChunkedUploads, StagedUploads } from '#upload';
import type { Call } from '../call.js';
import { SentFiles, type Naming, type StoredUpload } from './sent-file.js';

/** A whole file that is too large to move within a request. */
export type StagedFile = Naming & { s3Key: string; read: () => AsyncIterable<Buffer> };

/** `bytes 0-999/5000`, where the total is -1 for as long as the sender does not know it. */
export function parseContentRange(header: string): { start: number; size: number; total?: number } {
  const [start = NaN, last = NaN, total = NaN] =
    /^bytes (\d{1,15})-(\d{1,15})\/(-1|\d{1,15})$/.exec(header)?.slice(1).map(Number) ?? [];
  if (!(start <= last && (total < 0 || last < total)))
    throw new BadInput(`Content-Range must be such as "bytes 0-999/5000", got ${header.slice(0, 60)}`);
  return { start, size: last + 1 - start, total: total < 0 ? undefined : total };
}

/** Uploads that come in chunks, which `X-Unique-Upload-Id` and `Content-Range` tie together. */
@Injectable()
export class Chunks {
  constructor(
    private readonly uploads: ChunkedUploads,
    private readonly staged: StagedUploads,
    private readonly files: SentFiles,
  ) {}

  /** Gives the whole file, or nothing while more of it is to come. */
  async assemble(call: Call, sent: StoredUpload): Promise<StoredUpload | StagedFile | undefined> {
    const { caller, request, isUnsigned } = call;
    const { tenant } = caller;
    const { 'content-range': header, 'x-unique-upload-id': uploadId } = request.headers;
    if (header === undefined) return sent;
    const range = parseContentRange(header);
    const { received, ...naming } = sent;
    if (range.size !== received.size)
      throw new BadInput(`Content-Range names ${range.size} bytes, and the chunk has ${received.size}`);
    if (range.size === range.total) return sent;
    if (!uploadId) throw new BadInput('A chunk needs the header X-Unique-Upload-Id');

    const id = hash('sha256', JSON.stringify([tenant, caller.keyId, caller.userId, isUnsigned, uploadId])).slice(0, 32);
    const s3Key = await this.uploads.append(caller, {
      id,
      name: sent.name,
      ...range,
      read: () => this.files.bytesOf(tenant, received),
    });
    if (!s3Key) return undefined;
    const { size, read } = await this.staged.contents(tenant, s3Key);
    if (size > this.files.maxBytes) return { ...naming, s3Key, read };
    const whole = await this.files.receive(request, tenant, read(), naming);
    await this.staged.destroy(s3Key);
    return whole;
  }
}
