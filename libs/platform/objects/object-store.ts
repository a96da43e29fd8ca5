import { Readable } from 'node:stream';
import aws4 from 'aws4';
import type { BucketItem, Client, ClientOptions } from 'minio';
import type { Settings } from '../config/settings.js';
import { codeOf, Refusal, Unavailable } from '../errors.js';
import { credentialsOf, currentKeys } from './credentials.js';
import { LinkRelay } from './link-relay.js';
import type { ByteRange, LinkedObject, LinkResolver } from './linked-object.js';
import { writeInParts } from './multipart-writer.js';
import { deniedActions } from './permissions.js';
import { createS3Client, explainS3, isDenial, putBytes, s3 } from './s3-client.js';
import { spool } from './spool.js';
import { ObjectVersions, type ObjectVersion } from './versions.js';

/** One bucket, through plain S3. Reading a key that is linked gives the bytes from where they are. */
export class ObjectStore {
  private readonly client: Client;
  private readonly versions: ObjectVersions;
  private readonly publicUrl: URL;
  private readonly credentials: Partial<ClientOptions>;
  private readonly region: string;
  private readonly relay = new LinkRelay();
  private linked: LinkResolver = () => Promise.resolve(undefined);
  readonly bucket: string;

  constructor(settings: Settings) {
    this.client = createS3Client(settings, settings.s3Url);
    this.versions = new ObjectVersions(this.client, settings.s3Bucket);
    this.publicUrl = new URL(settings.s3PublicUrl ?? settings.s3Url);
    this.credentials = credentialsOf(settings);
    this.region = settings.s3Region;
    this.bucket = settings.s3Bucket;
  }

  resolveLinksWith(resolver: LinkResolver): void {
    this.linked = resolver;
  }

  async ensureBucket(): Promise<void> {
    if (await s3(() => this.client.bucketExists(this.bucket))) return;
    await s3(() => this.client.makeBucket(this.bucket, this.region)).catch(async (error: unknown) => {
      // Another replica may have made it meanwhile, which each store reports in its own way.
      if (!(await s3(() => this.client.bucketExists(this.bucket)))) throw error;
    });
  }

  async check(): Promise<void> {
    if (!(await s3(() => this.client.bucketExists(this.bucket)))) throw new Error('the bucket does not exist');
  }

  /** Throws if the store's policy denies an action that is needed. Of one that only tidies up, it gives a note. */
  async checkPermissions(): Promise<string | undefined> {
    const denied = await deniedActions(this.client, this.bucket);
    const message = `The object store's policy denies ${denied.join(', ')}`;
    if (denied.some((action) => !action.includes('Multipart'))) throw new Error(message);
    return denied.length > 0 ? `${message}, so the parts of broken uploads stay` : undefined;
  }

  async put(key: string, bytes: Buffer | Buffer[]): Promise<void> {
    await putBytes(this.client, { bucketName: this.bucket, objectName: key }, [bytes].flat());
  }

  /** Stores a stream of unknown length in bounded memory. If the stream fails, nothing is stored. */
  write(key: string, source: AsyncIterable<Buffer>): Promise<void> {
    return writeInParts(this.client, this.bucket, key, source);
  }

  async open(key: string, range?: ByteRange): Promise<Readable> {
    const linked = await this.linked(key);
    return linked ? Readable.from(await linked.open(range), { objectMode: false }) : s3(() => this.get(key, range));
  }

  /** For objects, or ranges of them, that are known to be small. */
  async read(key: string, range?: ByteRange): Promise<Buffer> {
    const linked = await this.linked(key);
    if (linked) return Buffer.concat(await Array.fromAsync(await linked.open(range)));
    return s3(async () => Buffer.concat((await (await this.get(key, range)).toArray()) as Buffer[]));
  }

  async *chunks(key: string): AsyncIterable<Buffer> {
    const stream = await this.open(key);
    try {
      yield* stream;
    } catch (error) {
      throw explainS3(error);
    }
  }

  /** Lends an object as a temporary file, for decoders that seek. */
  async withFile<Result>(key: string, use: (path: string) => Promise<Result>): Promise<Result> {
    await using file = await spool(this.chunks(key), -1);
    return await use(file.bytes as string);
  }

  /** Undefined if nothing is stored there. */
  async stat(key: string): Promise<{ size: number; etag: string; contentType?: string } | undefined> {
    const linked = await this.linked(key);
    if (linked) return { size: linked.size, etag: linked.etag };
    const found = await s3(() => this.client.statObject(this.bucket, key)).catch(ifMissing);
    return (
      found && { size: found.size, etag: found.etag, contentType: found.metaData['content-type'] as string | undefined }
    );
  }

  /** A link that reads an object, for this process and the programs that it starts. */
  async privateLink(key: string, seconds: number): Promise<string> {
    if (!this.credentials.credentialsProvider) return this.client.presignedGetObject(this.bucket, key, seconds);
    const { size = 0 } = (await this.stat(key)) ?? {};
    return this.relay.link({ size, open: (range) => this.open(key, range) }, seconds);
  }

  /** Lends such a link to a program that cannot tell an outage from a file that is damaged or ends early. An outage is thrown in place of its result. */
  async withLink<Result>(key: string, seconds: number, use: (url: string) => Promise<Result>): Promise<Result> {
    const linked = await this.linked(key);
    const failures: unknown[] = [];
    const url = await (linked ? this.relay.link(noting(failures, linked), seconds) : this.privateLink(key, seconds));
    const [outcome] = await Promise.allSettled([use(url)]);
    if (failures.length > 0) throw failures[0];
    if (!linked) await this.stat(key);
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  /**
   * A presigned PUT at the store's public address, with the content type among what is signed, which MinIO's client
   * cannot do. Features ask `ObjectLinks`, which knows whether there is such an address.
   */
  async publicUploadLink(key: string, seconds: number, type: string): Promise<string> {
    const path = `/${this.bucket}/${key.split('/').map(encodeURIComponent).join('/')}?X-Amz-Expires=${seconds}`;
    const request = {
      service: 's3',
      region: this.region,
      host: this.publicUrl.host,
      method: 'PUT',
      path,
      signQuery: true,
    };
    const signed = aws4.sign({ ...request, headers: { 'Content-Type': type } }, await currentKeys(this.credentials));
    return this.publicUrl.origin + (signed.path ?? '');
  }

  list(prefix: string): Promise<BucketItem[]> {
    return s3(() => this.client.listObjectsV2(this.bucket, prefix, true).toArray() as Promise<BucketItem[]>);
  }

  /** As `list`, for any number of objects. */
  async *walk(prefix: string): AsyncIterable<{ key: string; size: number }> {
    try {
      for await (const { name, size } of this.client.listObjectsV2(
        this.bucket,
        prefix,
        true,
      ) as AsyncIterable<BucketItem>)
        if (name) yield { key: name, size };
    } catch (error) {
      throw explainS3(error);
    }
  }

  /** For good: in a versioned bucket, every version goes. */
  async remove(keys: string[]): Promise<void> {
    if (keys.length === 0) return;
    if (!(await this.versions.areKept())) return this.removeExactly(keys);
    for (const key of keys)
      await this.removeExactly((await this.versions.under(key)).filter(({ name }) => name === key));
  }

  async removeUnder(prefix: string): Promise<void> {
    if (await this.versions.areKept()) return this.removeExactly(await this.versions.under(prefix));
    await this.removeExactly((await this.list(prefix)).flatMap(({ name }) => name ?? []));
  }

  /** Drops the parts that a writer left behind when its process died. A policy that forbids this holds up no deletion. */
  async abandonWrite(key: string): Promise<void> {
    try {
      const uploadId = await s3(() => this.client.findUploadId(this.bucket, key));
      if (uploadId) await s3(() => this.client.abortMultipartUpload(this.bucket, key, uploadId));
    } catch (error) {
      if (!isDenial(error)) throw error;
    }
  }

  private async removeExactly(objects: string[] | ObjectVersion[]): Promise<void> {
    if (objects.length === 0) return;
    const failures = await s3(() => this.client.removeObjects(this.bucket, objects));
    if (failures.some(Boolean))
      throw new Unavailable(`The object store would not remove ${failures.length} objects: see "safelight doctor"`);
  }

  private get(key: string, range?: ByteRange): Promise<Readable> {
    if (!range) return this.client.getObject(this.bucket, key);
    return this.client.getPartialObject(this.bucket, key, range.start, range.end - range.start + 1);
  }
}

/** The same object, which adds each failure of reading it to the list. */
function noting(failures: unknown[], object: LinkedObject): LinkedObject {
  async function* read(range?: ByteRange): AsyncIterable<Buffer> {
    try {
      yield* await object.open(range);
    } catch (error) {
      if (error instanceof Refusal || error instanceof Unavailable) failures.push(error);
      throw error;
    }
  }
  return { ...object, open: (range) => Promise.resolve(read(range)) };
}

function ifMissing(error: unknown): undefined {
  if (!/^(NotFound|NoSuchKey|KeyTooLongError|XMinioInvalid\w+Name)$/.test(codeOf(error))) throw error;
  return undefined;
}
