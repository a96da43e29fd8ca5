import { LRUCache } from 'lru-cache';
import type { Client } from 'minio';
import { codeOf } from '../errors.js';
import { log } from '../logs/log.js';
import { s3 } from './s3-client.js';

export interface ObjectVersion {
  name: string;
  versionId?: string;
}

/** In a versioned bucket a plain delete only hides an object, which stays readable and billed. */
export class ObjectVersions {
  /** Versioning can be turned on at any time. */
  private readonly state = new LRUCache<'kept', boolean>({
    max: 1,
    ttl: 10_000,
    fetchMethod: () => s3(() => this.ask()),
  });

  constructor(
    private readonly client: Client,
    private readonly bucket: string,
  ) {}

  areKept(): Promise<boolean> {
    return this.state.forceFetch('kept');
  }

  /** Every version and delete marker. */
  async under(prefix: string): Promise<ObjectVersion[]> {
    const listed = (await s3(() =>
      this.client.listObjects(this.bucket, prefix, true, { IncludeVersion: true }).toArray(),
    )) as ObjectVersion[];
    return listed.map(({ name, versionId }) => ({ name, versionId }));
  }

  /** A bucket whose versioning is suspended still has the versions that were made before. */
  private async ask(): Promise<boolean> {
    try {
      const { Status: status } = await this.client.getBucketVersioning(this.bucket);
      return Boolean(status);
    } catch (error) {
      if (codeOf(error) === 'AccessDenied')
        log.warn(
          'The object store denies s3:GetBucketVersioning. If the bucket has versions, deleted files stay in them',
        );
      else if (codeOf(error) !== 'NotImplemented') throw error;
      return false;
    }
  }
}
