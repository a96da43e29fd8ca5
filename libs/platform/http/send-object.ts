import type { IncomingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';
import { create } from 'content-disposition';
import type { FastifyReply } from 'fastify';
import { parse } from 'range-parser';
import type { ObjectStore } from '../objects/object-store.js';

const unsatisfiable = 2;

export interface StoredFile {
  key: string;
  size: number;
  mimeType: string;
  charset?: string | null;
  name: string;
  /** Changes whenever the bytes do. */
  version: string;
  /** Changes the bytes on their way, and not their number. `start` is where in the file they begin. */
  filter?: (chunks: AsyncIterable<Buffer>, start: number) => AsyncIterable<Buffer>;
}

/** A Content-Disposition value that carries any name safely, with `filename*` where ASCII is not enough. */
export function attachment(name: string, type: 'attachment' | 'inline' = 'attachment'): string {
  return create(name, { type, fallback: name.replace(/[^\x20-\x7e]|[/\\%]/gu, '_') });
}

/** Whether the client has this version already, and so gets a 304. */
export function hasVersion(headers: IncomingHttpHeaders, etag: string): boolean {
  return headers['if-none-match']?.includes(etag) ?? false;
}

/** Streams a user's file as it is stored, with ranges and conditional requests. */
export async function sendObject(
  reply: FastifyReply,
  objects: Pick<ObjectStore, 'open'>,
  file: StoredFile,
  options: { inline: boolean; cacheControl: string },
): Promise<void> {
  const { headers, method } = reply.request;
  const etag = `"${file.version}"`;
  reply.headers({ etag, 'accept-ranges': 'bytes', 'cache-control': options.cacheControl });
  if (hasVersion(headers, etag)) return reply.code(304).send();

  const wanted = headers.range && (headers['if-range'] ?? etag) === etag ? parse(file.size, headers.range) : undefined;
  if (wanted?.code === unsatisfiable && wanted.ranges.length === 0) {
    reply.code(416).header('content-range', `bytes */${file.size}`);
    return reply.send({ message: `The range lies outside the file's ${file.size} bytes` });
  }
  const range = wanted?.type === 'bytes' && wanted.ranges.length === 1 ? wanted.ranges[0] : undefined;
  const stored = method === 'HEAD' ? undefined : await objects.open(file.key, range);
  const filtered = stored && file.filter?.(stored, range?.start ?? 0);
  const body = filtered ? Readable.from(filtered, { objectMode: false }).once('close', () => stored.destroy()) : stored;

  reply.code(range ? 206 : 200).headers({
    'content-type': file.charset ? `${file.mimeType}; charset=${file.charset}` : file.mimeType,
    'content-length': range ? range.end - range.start + 1 : file.size,
    'content-disposition': attachment(file.name, options.inline ? 'inline' : 'attachment'),
    ...(range && { 'content-range': `bytes ${range.start}-${range.end}/${file.size}` }),
    // An HTML or SVG file must never run script on our origin. Browsers show no PDF or media in a sandbox.
    ...(!/^(application\/pdf$|video\/|audio\/)/.test(file.mimeType) && {
      'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    }),
  });
  await reply.send(body);
}
