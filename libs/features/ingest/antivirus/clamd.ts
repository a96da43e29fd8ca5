import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import NodeClam from 'clamscan';
import { messageOf, Unavailable } from '#platform';

interface Client extends Pick<NodeClam, 'scanStream'> {
  _initSocket: (label: string) => Promise<Socket>;
}

export class NoVerdict extends Error {}

const silenceMs = 300_000;

/**
 * At its limit clamd replies and hangs up. A write that then fails would destroy the socket with the reply unread, so
 * it is left to the reading side to find the connection closed.
 */
function ignoreWriteErrors(socket: Socket): void {
  const write = socket._write.bind(socket);
  socket._writev = undefined;
  socket._write = (chunk: Buffer, encoding, done): void => write(chunk, encoding, () => done());
}

/** Streams a file to clamd. With neither `malware` nor `limit`, all of it was scanned and is clean. */
export async function scanWithClamd(
  address: string,
  chunks: AsyncIterable<Buffer>,
): Promise<{ malware?: string; limit?: string }> {
  const { protocol, hostname, port, pathname } = new URL(address);
  const place =
    protocol === 'unix:'
      ? { socket: decodeURIComponent(pathname) }
      : { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port) || 3310 };
  let client: Client;
  let socket: Socket;
  try {
    client = (await new NodeClam().init({
      clamscan: { active: false },
      clamdscan: { ...place, timeout: silenceMs, localFallback: false },
    })) as unknown as Client;
    socket = await client._initSocket('scan');
  } catch (error) {
    throw new Unavailable(`clamd is unavailable: ${messageOf(error)}`, { retryAfterSeconds: 5 });
  }
  // The library's public interface ignores back-pressure, so it would hold a whole file in memory, and it drops a reply
  // that comes early. Only holding its socket lets us mend both, so its version is pinned.
  client._initSocket = () => Promise.resolve(socket);
  ignoreWriteErrors(socket);
  let reply = '';
  const closed = new Promise((resolve) =>
    socket.on('data', (text: Buffer) => (reply += text.toString())).once('close', resolve),
  );
  const source: { error?: unknown } = {};
  async function* paced(): AsyncIterable<Buffer> {
    try {
      for await (const chunk of chunks) {
        if (socket.destroyed || reply) return;
        yield chunk;
        if (socket.writableNeedDrain)
          await Promise.race([new Promise((resolve) => socket.once('drain', resolve)), closed]);
      }
    } catch (error) {
      source.error = error;
      socket.destroy();
    }
  }
  const stream = Readable.from(paced(), { objectMode: false });
  await Promise.race([client.scanStream(stream).catch(() => undefined), closed]);
  for (const open of [socket, stream]) open.destroy();
  if (source.error) throw source.error as Error;

  const findings = [...reply.matchAll(/stream: (\S+) FOUND/g)].map(([, name = '']) => name);
  const malware = findings.find((name) => !name.startsWith('Heuristics.Limits.Exceeded'));
  const limit = findings[0] ?? /INSTREAM size limit exceeded/.exec(reply)?.[0];
  if (!limit && !/^stream: OK/.test(reply))
    throw new NoVerdict(`clamd gave no verdict: ${reply.replaceAll('\0', '') || 'it closed the connection'}`);
  return malware ? { malware } : { limit };
}
