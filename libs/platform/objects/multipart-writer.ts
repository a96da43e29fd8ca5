import type { Client } from 'minio';
import { putBytes, s3 } from './s3-client.js';

/** S3 takes 10,000 parts, so this allows objects of 78 GiB. */
const partBytes = 8 * 1024 ** 2;
const partsInFlight = 2;
const smallBytes = 512 * 1024;

function grown(buffer: Buffer): Buffer<ArrayBuffer> {
  const larger = Buffer.allocUnsafeSlow(partBytes);
  buffer.copy(larger);
  return larger;
}

/**
 * Sends two parts while the next is read, so memory holds three at most. The client's own `putObject` neither overlaps
 * them nor cleans up after a source that fails.
 */
export async function writeInParts(
  client: Client,
  bucketName: string,
  objectName: string,
  source: AsyncIterable<Buffer>,
): Promise<void> {
  const parts: { part: number; etag: string }[] = [];
  let uploadId: string | undefined;
  /** Oldest first. Each gives its buffer back. */
  const sending: Promise<Buffer>[] = [];

  /** Gives a buffer that is free, once there is room for another part. */
  async function send(bytes: Buffer): Promise<Buffer> {
    const free = sending.length === partsInFlight ? await sending.shift() : undefined;
    uploadId ??= await s3(() => client.initiateNewMultipartUpload(bucketName, objectName, {}));
    const entry = { part: parts.length + 1, etag: '' };
    parts.push(entry);
    const query = `partNumber=${entry.part}&uploadId=${encodeURIComponent(uploadId)}`;
    const sent = putBytes(client, { bucketName, objectName, query }, [bytes]).then((etag) => {
      entry.etag = etag;
      return bytes;
    });
    // A failure is thrown when its turn comes; until then it must not count as unhandled.
    sent.catch(() => undefined);
    sending.push(sent);
    return free ?? Buffer.alloc(0);
  }

  try {
    // Bytes are copied into buffers that take turns. Keeping the source's own would carry each past the young
    // generation, and they would pile up until a full collection.
    let filling: Buffer = Buffer.allocUnsafeSlow(smallBytes);
    let held = 0;
    for await (const chunk of source) {
      for (let at = 0; at < chunk.length;) {
        if (held === partBytes) [filling, held] = [await send(filling), 0];
        if (held === filling.length) filling = grown(filling);
        const copied = chunk.copy(filling, held, at);
        [at, held] = [at + copied, held + copied];
      }
    }
    if (uploadId === undefined) {
      await putBytes(client, { bucketName, objectName }, [filling.subarray(0, held)]);
      return;
    }
    const free = await send(filling.subarray(0, held));
    // They are old by now, so they would stay until a full collection.
    for (const { buffer } of [free, ...(await Promise.all(sending))]) (buffer as ArrayBuffer).transfer(0);
    const begun = uploadId;
    await s3(() => client.completeMultipartUpload(bucketName, objectName, begun, parts));
  } catch (error) {
    await Promise.allSettled(sending);
    // If this fails too, the parts go when their file is discarded.
    if (uploadId !== undefined)
      await Promise.allSettled([client.abortMultipartUpload(bucketName, objectName, uploadId)]);
    throw error;
  }
}
