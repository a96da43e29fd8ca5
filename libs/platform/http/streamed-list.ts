import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';

/** A field of an answer that is too large to hold: a JSON array that is read and sent a batch at a time. */
export class StreamedList<Item> {
  /** Stands in its place while the rest of the answer is serialized. */
  readonly marker = randomUUID();

  constructor(private readonly batches: AsyncIterable<Item[]>) {}

  toJSON(): string {
    return this.marker;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Item> {
    for await (const batch of this.batches) yield* batch;
  }
}

export type Listed<Item> = Item[] | StreamedList<Item>;

/** A plain array if the first batch has all `count` items. That batch is read now, while a failure can still be an error's status. */
export async function listOf<Item>(batches: AsyncIterable<Item[]>, count: number): Promise<Listed<Item>> {
  const rest = batches[Symbol.asyncIterator]();
  const first = await rest.next();
  const held = first.done ? [] : first.value;
  if (held.length >= count) return held;
  async function* all(): AsyncIterable<Item[]> {
    yield held.splice(0);
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return new StreamedList(all());
}

async function* piecesOf(json: string, list: StreamedList<unknown>): AsyncIterable<string> {
  const [before = '', after = ''] = json.split(`"${list.marker}"`);
  yield `${before}[`;
  let separator = '';
  for await (const item of list) {
    yield separator + JSON.stringify(item);
    separator = ',';
  }
  yield `]${after}`;
}

export function sendStreamedLists(server: FastifyInstance): void {
  const lists = new WeakMap<object, StreamedList<unknown>>();
  server.addHook('preSerialization', (request, _, body: object | null, done) => {
    const list = Object.values(body ?? {}).find(
      (value): value is StreamedList<unknown> => value instanceof StreamedList,
    );
    if (list) lists.set(request, list);
    done(null, body);
  });
  server.addHook('onSend', (request, _, payload, done) => {
    const list = lists.get(request);
    lists.delete(request);
    const isStreamed = list && typeof payload === 'string';
    done(null, isStreamed ? Readable.from(piecesOf(payload, list), { objectMode: false }) : payload);
  });
}
