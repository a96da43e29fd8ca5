import type { Client } from 'minio';
import { codeOf } from '../errors.js';
import { putBytes, s3 } from './s3-client.js';

/** S3 takes 10,000 parts, so this allows objects of 78 GiB. */
export const partBytes = 8 * 1024 ** 2;
const partsInFlight = 2;
const smallBytes = 512 * 1024;
/** Parts that may be on their way to the store while their writers read on, over the whole process. */
const maxOverlapping = 6;
let overlapping = 0;

/** A part is old by now, so it would stay until a full collection. */
const free = ({ buffer }: Buffer): void => void (buffer as ArrayBuffer).transfer(0);

function grown(buffer: Buffer): Buffer<ArrayBuffer> {
  const larger = Buffer.allocUnsafeSlow(partBytes);
  buffer.copy(larger);
  return larger;
}

interface Upload {
  bucketName: string;
  objectName: string;
  uploadId: string;
  parts: { part: number; etag: string }[];
}

function complete(client: Client, { bucketName, objectName, uploadId, parts }: Upload, bytes: number): Promise<void> {
  return s3(async () => {
    try {
      await client.completeMultipartUpload(bucketName, objectName, uploadId, parts);
    } catch (error) {
      // S3 answers 200 before it has finished, and may then send an error, which the client throws as bare XML.
      const { Code: code } = error as { Code?: string };
      if (code) throw Object.assign(new Error(`the store could not join the parts: ${code}`), { code });
      // An earlier try may have succeeded, and lost its answer.
      if (codeOf(error) !== 'NoSuchUpload' || (await client.statObject(bucketName, objectName)).size !== bytes)
        throw error;
    }
  });
}

/**
 * Sends up to two parts while the next is read, but holds only one while it waits for its source. The client's own
 * `putObject` neither overlaps them nor cleans up after a source that fails.
 */
export async function writeInParts(
  client: Client,
  bucketName: string,
  objectName: string,
  source: AsyncIterable<Buffer>,
): Promise<void> {
  const parts: Upload['parts'] = [];
  let uploadId: string | undefined;
  /** Oldest first. */
  const sending: Promise<void>[] = [];

  /** Ends once there is room for another part. */
  async function send(bytes: Buffer): Promise<void> {
    if (sending.length === partsInFlight) await sending.shift();
    uploadId ??= await s3(() => client.initiateNewMultipartUpload(bucketName, objectName, {}));
    const entry = { part: parts.length + 1, etag: '' };
    parts.push(entry);
    const query = `partNumber=${entry.part}&uploadId=${encodeURIComponent(uploadId)}`;
    const sent = putBytes(client, { bucketName, objectName, query }, [bytes]).then((etag) => {
      entry.etag = etag;
      free(bytes);
    });
    if (overlapping >= maxOverlapping) return sent;
    overlapping++;
    // A failure is thrown when its turn comes; until then it must not count as unhandled.
    void Promise.allSettled([sent]).then(() => overlapping--);
    sending.push(sent);
  }

  try {
    // Bytes are copied into one buffer for each part. Keeping the source's own would carry each past the young
    // generation, and they would pile up until a full collection.
    let filling: Buffer = Buffer.allocUnsafeSlow(smallBytes);
    let held = 0;
    for await (const chunk of source) {
      for (let at = 0; at < chunk.length;) {
        if (held === partBytes) {
          await send(filling);
          filling = Buffer.allocUnsafeSlow(partBytes);
          held = 0;
        }
        if (held === filling.length) filling = grown(filling);
        const copied = chunk.copy(filling, held, at);
        at = at + copied;
        held = held + copied;
      }
    }
    if (uploadId === undefined) {
      await putBytes(client, { bucketName, objectName }, [filling.subarray(0, held)]);
      return;
    }
    await send(filling.subarray(0, held));
    await Promise.all(sending);
    await complete(client, { bucketName, objectName, uploadId, parts }, (parts.length - 1) * partBytes + held);
  } catch (error) {
    await Promise.allSettled(sending);
    // If this fails too, the parts go when their file is discarded.
    if (uploadId !== undefined)
      await Promise.allSettled([client.abortMultipartUpload(bucketName, objectName, uploadId)]);
    throw error;
  }
}
