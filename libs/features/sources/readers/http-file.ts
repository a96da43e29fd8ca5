import {
  BadGateway,
  BadInput,
  messageOf,
  Refusal,
  TimedOut,
  type ByteRange,
  type Outbound,
  type RemoteAnswer,
} from '#platform';
import { SourceDown, type OpenFile } from './reader.js';

/** A source that keeps us waiting for longer than its bytes take at this rate, and half a minute more, is taken to be down. */
const leastBytesPerSecond = 100_000;
const graceMs = 30_000;

/** The longest wait for one file, which ends before its job is taken to hang. One too large to scan is read whole only where jobs may last longer. */
const maxWaitSeconds = (bytes: number): number => (bytes > 1024 ** 3 ? 3600 : 900);

/** As `Outbound.open`, where a source that is failing throws `SourceDown`. */
export async function ask(outbound: Outbound, ...request: Parameters<Outbound['open']>): Promise<RemoteAnswer> {
  const answer = await outbound.open(...request).catch((error: unknown) => {
    if (error instanceof BadInput)
      throw new BadGateway("The source's address is one that this deployment may not call");
    throw new SourceDown(messageOf(error));
  });
  if (answer.status >= 500 || answer.status === 429 || answer.status === 408) {
    answer.close();
    throw new SourceDown(`${answer.url.host} answered ${answer.status}`);
  }
  return { ...answer, body: paced(answer) };
}

const isCompressed = ({ headers }: RemoteAnswer): boolean => /gzip|deflate/i.test(String(headers['content-encoding']));

/** Asks again for the whole file if the range is refused, or comes compressed, as a part of a compressed body cannot be unpacked. */
export async function askForRange(
  range: ByteRange | undefined,
  send: (rangeHeader: Record<string, string>) => Promise<RemoteAnswer>,
): Promise<RemoteAnswer> {
  const answer = await send(range ? { range: `bytes=${range.start}-${range.end}` } : {});
  const isUseless = answer.status === 416 || (answer.status === 206 && isCompressed(answer));
  if (!isUseless) return answer;
  answer.close();
  return send({});
}

/** The file in an answer of 200 or 206. Its body is the range, even from a server that has ignored that. */
export function fileIn(answer: RemoteAnswer, tag: string | undefined, range?: ByteRange): OpenFile {
  const { status, headers, body, close } = answer;
  const [, start = '0', total] = /^bytes (\d+)-\d+\/(\d+)?/.exec(String(headers['content-range'])) ?? [];
  const length = status === 206 ? total : headers['content-length'];
  const offset = status === 206 ? Number(start) : 0;
  if (offset > (range?.start ?? 0)) {
    close();
    throw new BadGateway('The source sent another range than was asked for');
  }
  return {
    tag,
    size: length === undefined || isCompressed(answer) ? undefined : Number(length),
    contentType: headers['content-type']?.toString(),
    body: range ? sliced(body, range.start - offset, range.end + 1 - offset) : body,
    close,
  };
}

async function* sliced(chunks: AsyncIterable<Buffer>, start: number, end: number): AsyncIterable<Buffer> {
  let position = 0;
  for await (const chunk of chunks) {
    const part = chunk.subarray(Math.max(0, start - position), Math.max(0, end - position));
    position += chunk.length;
    if (part.length > 0) yield part;
    // An answer that ends here is read to its end, which keeps the connection.
    if (position > end) return;
  }
}

/** Only the time spent waiting for the source counts, and not that of a slow reader of ours. */
async function* paced({ url, headers, body }: RemoteAnswer): AsyncIterable<Buffer> {
  const limit = maxWaitSeconds(Number(headers['content-length']));
  let size = 0;
  let waitedMs = 0;
  let askedAt = performance.now();
  try {
    for await (const chunk of body) {
      size += chunk.length;
      waitedMs += performance.now() - askedAt;
      if (waitedMs > graceMs + (1000 * size) / leastBytesPerSecond)
        throw new BadGateway(`${url.host} sends less than ${leastBytesPerSecond} bytes a second`);
      if (waitedMs > 1000 * limit) break;
      yield chunk;
      askedAt = performance.now();
    }
  } catch (error) {
    throw error instanceof Refusal ? new SourceDown(error.message) : error;
  }
  if (waitedMs > 1000 * limit)
    throw new TimedOut(`The source did not send the file within the limit of ${limit} s`, 502);
}
