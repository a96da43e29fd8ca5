import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { fileKeys } from '#assets';
import { hasSignature, signatureBytes } from '#ingest';
import { atMost, BadInput, ObjectStore, type TenantId } from '#platform';

export interface ReceivedFile {
  fileId: string;
  fileHash: string;
  size: number;
  /** Its first bytes show its type, whatever it is called. */
  hasSignature: boolean;
}

@Injectable()
export class FileReceiver {
  constructor(private readonly objects: ObjectStore) {}

  /** Streams bytes into a reserved file, hashing and counting them on the way. */
  async receive(
    tenantId: TenantId,
    fileId: string,
    source: AsyncIterable<Buffer>,
    maxBytes: number,
  ): Promise<ReceivedFile> {
    const hash = createHash('sha256');
    const head: Buffer[] = [];
    let size = 0;
    async function* measured(): AsyncIterable<Buffer> {
      for await (const chunk of atMost(maxBytes, source)) {
        if (size < signatureBytes) head.push(Buffer.from(chunk.subarray(0, signatureBytes - size)));
        size += chunk.length;
        hash.update(chunk);
        yield chunk;
      }
      if (size === 0) throw new BadInput('The file is empty');
    }
    await this.objects.write(fileKeys({ tenantId, fileId }).original, measured());
    return { fileId, fileHash: hash.digest('hex'), size, hasSignature: await hasSignature(Buffer.concat(head)) };
  }
}
