import { randomUUID } from 'node:crypto';
import type { Client } from 'minio';
import { codeOf } from '../errors.js';
import { isDenial, putBytes, s3 } from './s3-client.js';

/** Tries every kind of request that Safelight makes, on an object of its own, and names the actions that are denied. */
export async function deniedActions(client: Client, bucket: string): Promise<string[]> {
  const key = `doctor/${randomUUID()}`;
  const denied: string[] = [];
  async function attempt<Result>(action: string, request: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await s3(request);
    } catch (error) {
      if (!isDenial(error)) throw error;
      denied.push(`s3:${action}`);
      return undefined;
    }
  }

  await attempt('PutObject', () => putBytes(client, { bucketName: bucket, objectName: key }, [Buffer.from(key)]));
  if (denied.length > 0) return denied;
  const stored = await attempt('GetObject', () => client.statObject(bucket, key));
  await attempt('ListBucket', () => client.listObjectsV2(bucket, key).toArray());
  await attempt('ListBucketMultipartUploads', () => client.findUploadId(bucket, key));
  // There is no such upload, which a store says only to someone who may abort it.
  await attempt('AbortMultipartUpload', () =>
    client.abortMultipartUpload(bucket, key, 'none').catch((error: unknown) => {
      if (codeOf(error) === 'AccessDenied') throw error;
    }),
  );
  const versionId = stored?.versionId;
  if (versionId) {
    await attempt('GetBucketVersioning', () => client.getBucketVersioning(bucket));
    await attempt('ListBucketVersions', () =>
      client.listObjects(bucket, key, true, { IncludeVersion: true }).toArray(),
    );
    await attempt('DeleteObjectVersion', () => client.removeObject(bucket, key, { versionId }));
  } else await attempt('DeleteObject', () => client.removeObject(bucket, key));
  return denied;
}
