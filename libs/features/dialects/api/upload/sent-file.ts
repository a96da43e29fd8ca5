import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import { fileKeys, fileNameSchema, StoredFiles } from '#assets';
import { Exchange, FairQueue, ObjectStore, Outbound, requester, Settings, type TenantId } from '#platform';
import { FileReceiver, nameInUrl, type ReceivedFile } from '#upload';
import { readFileText } from './file-text.js';

export interface Naming {
  name: string;
  declaredType?: string;
}

export type StoredUpload = Naming & { received: ReceivedFile };

/** A URL is fetched only once its sender is known. */
export type SentFile = StoredUpload | { url: string };

/** Cloudinary's own limit for one request. A larger file is sent in chunks. */
const maxRequestBytes = 100 * 1024 ** 2;

/** Keeps a call's bytes in reserved files, which end with the request unless an asset has taken them. */
@Injectable()
export class SentFiles {
  readonly maxBytes: number;
  /** Each download holds a part in memory, which no request's body accounts for. */
  private readonly downloads = new FairQueue({ resource: 'upload downloads', capacity: 8, spare: 2, maxHeld: () => 4 });

  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly outbound: Outbound,
    private readonly files: StoredFiles,
    private readonly receiver: FileReceiver,
  ) {
    this.maxBytes = Math.min(maxRequestBytes, settings.maxUploadBytes);
  }

  async reserve(request: FastifyRequest, tenant: TenantId): Promise<string> {
    const fileId = await this.files.reserve(tenant);
    const discard = (): void => void requester.regardless(() => this.files.discard(tenant, fileId));
    Exchange.of(request).hold({ [Symbol.dispose]: discard });
    return fileId;
  }

  async receive(
    request: FastifyRequest,
    tenant: TenantId,
    bytes: AsyncIterable<Buffer>,
    { name, declaredType }: Naming,
  ): Promise<StoredUpload> {
    const received = await this.receiver.receive(tenant, await this.reserve(request, tenant), bytes, this.maxBytes);
    return { name: fileNameSchema.safeParse(name).data ?? 'file', declaredType, received };
  }

  async fromText(request: FastifyRequest, tenant: TenantId, text: AsyncIterable<Buffer>): Promise<SentFile> {
    const file = await readFileText(text);
    return 'url' in file
      ? file
      : this.receive(request, tenant, file.bytes, { name: 'file', declaredType: file.declaredType });
  }

  async fetch(request: FastifyRequest, tenant: TenantId, address: string): Promise<StoredUpload> {
    using _turn = await this.downloads.take();
    const limits = {
      maxBytes: this.maxBytes,
      seconds: this.settings.maxIngestSeconds,
      signal: Exchange.of(request).signal,
    };
    const { body } = await this.outbound.get(address, limits);
    return await this.receive(request, tenant, body, { name: nameInUrl(new URL(address)) });
  }

  bytesOf(tenantId: TenantId, { fileId }: ReceivedFile): AsyncIterable<Buffer> {
    return this.objects.chunks(fileKeys({ tenantId, fileId }).original);
  }
}
