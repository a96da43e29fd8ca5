import { Injectable } from '@nestjs/common';
import { Outbound, SecretBox } from '#platform';
import type { Credentials, Source } from '../source.js';
import { BucketReader } from './bucket-reader.js';
import { FolderReader } from './folder-reader.js';
import type { Reader } from './reader.js';
import { WebReader } from './web-reader.js';

@Injectable()
export class Readers {
  constructor(
    private readonly outbound: Outbound,
    private readonly secrets: SecretBox,
  ) {}

  async of({ location, credentials: sealed }: Pick<Source, 'location' | 'credentials'>): Promise<Reader> {
    if (location.type === 'local') return new FolderReader(location.root);
    const credentials = sealed === null ? undefined : await this.secrets.open<Credentials>(sealed);
    return location.type === 's3'
      ? new BucketReader(this.outbound, location, credentials)
      : new WebReader(this.outbound, location.url, credentials);
  }
}
