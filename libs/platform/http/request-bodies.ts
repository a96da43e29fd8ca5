import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Settings } from '../config/settings.js';
import { TimedOut } from '../errors.js';
import { partBytes } from '../objects/multipart-writer.js';
import { FairQueue } from '../waiting/fair-queue.js';
import { sendError } from './error-response.js';
import { Exchange } from './exchange.js';

/** A socket's own buffer holds as much. */
const smallBytes = 64 * 1024;
/** A file is held a part at a time, beside what its parser has read ahead. */
const streamedBytes = partBytes + 2 * 1024 ** 2;

const lengthOf = ({ headers }: FastifyRequest): number =>
  headers['transfer-encoding'] ? Infinity : Number(headers['content-length'] ?? 0);

/** Reads no large body until there is memory for it, and ends a request whose body stops coming. */
export function budgetBodies(server: FastifyInstance, settings: Settings): void {
  const { uploadMemoryBytes: capacity, maxJsonBytes, uploadSilenceSeconds } = settings;
  const uploads = new FairQueue({
    resource: 'upload buffers',
    capacity,
    spare: capacity / 4,
    maxHeld: ({ isBounded }) => capacity * (isBounded ? 0.25 : 0.75),
  });
  // JSON is parsed and checked in one go, while the event loop stands still. A newcomer would wait for one in each round of that loop.
  const documents = new FairQueue({
    resource: 'JSON buffers',
    capacity: 16 * maxJsonBytes,
    spare: 4 * maxJsonBytes,
    maxHeld: ({ isBounded }) => maxJsonBytes * (isBounded ? 2 : 12),
    share: { held: maxJsonBytes, time: 0.25, evenAlone: true },
  });

  server.addHook('preParsing', async (request, reply) => {
    const length = lengthOf(request);
    if (length <= smallBytes) documents.noteArrival(Exchange.of(request).party);
    if (length === 0) return;
    if (length > smallBytes) {
      const isJson = /^application\/json/i.test(request.headers['content-type'] ?? '');
      const turn = isJson
        ? documents.take(Math.min(length, maxJsonBytes))
        : uploads.take(Math.min(length, streamedBytes));
      Exchange.of(request).hold(await turn);
    }
    if (!request.raw.complete) Exchange.of(request).hold(endWhenSilent(reply, uploadSilenceSeconds));
  });
}

/** Time does not count while bytes are waiting to be read, as the client is then waiting for us. */
function endWhenSilent(reply: FastifyReply, seconds: number): Disposable {
  const { raw: body, socket } = reply.request;
  let heard = { bytes: socket.bytesRead, at: performance.now() };
  const check = (): void => {
    if (body.complete) return clearInterval(timer);
    if (socket.bytesRead > heard.bytes || body.readableLength > 0)
      heard = { bytes: socket.bytesRead, at: performance.now() };
    if (performance.now() - heard.at < seconds * 1000) return;
    clearInterval(timer);
    reply.raw.once('close', () => body.destroy(new Error('the body stopped coming')));
    sendError(reply.header('connection', 'close'), new TimedOut(`No more of the body came for ${seconds} s`, 408));
  };
  const timer = setInterval(check, 250 * seconds);
  return timer;
}
