import type { ServerResponse } from 'node:http';
import { PeriodicTask, sql, type Database, type TenantId } from '#platform';

export interface Listener {
  response: ServerResponse;
  userId: string;
  /** It hears only of its user's own assets. */
  isConfined: boolean;
  /** Ends the stream if its credential is no longer valid. */
  recheck: () => void;
  /** The last event that it has been sent, or has no need of. */
  position: number;
}

interface StoredEvent {
  id: number;
  userId: string;
  ownerId: string;
  type: string;
  body: string;
  /** The size of its batch, up to and with this event. */
  bytesSoFar: number;
}

const batchSize = 200;
const batchBytes = 256_000;
const pollMs = 5000;

/** One tenant's events, read once for all its streams on this replica. */
export class Feed {
  readonly listeners = new Set<Listener>();
  /** The interval makes up for a notification that was lost. */
  readonly task = new PeriodicTask('Reading events', pollMs, () => this.advance());

  constructor(
    private readonly tenant: TenantId,
    private readonly database: Database,
  ) {}

  /** No further batch is queued for a stream whose socket is full. It goes on from the database when it drains. */
  private async advance(): Promise<void> {
    const ready = [...this.listeners].filter(({ response }) => !response.writableNeedDrain);
    for (const [position, listeners] of Map.groupBy(ready, (listener) => listener.position)) {
      const events = await this.batchAfter(position);
      for (const { id, userId, ownerId, type, body } of events) {
        const frame = Buffer.from(`id: ${id}\nevent: ${type}\ndata: ${body}\n\n`);
        for (const listener of listeners) {
          const isTheirs = listener.userId === userId && (!listener.isConfined || ownerId === userId);
          if (listener.userId === 'system' || isTheirs) listener.response.write(frame);
          listener.position = id;
        }
      }
      if (events.length === batchSize || (events.at(-1)?.bytesSoFar ?? 0) >= batchBytes) this.task.trigger();
    }
  }

  /** A batch ends with the event that fills it, so even the largest event gets through. */
  private batchAfter(position: number): Promise<StoredEvent[]> {
    return this.database.rows(sql`
      SELECT * FROM (
        SELECT id, user_id, owner_id, type, body, sum(octet_length(body)) OVER (ORDER BY id) AS bytes_so_far
        FROM event WHERE tenant_id = ${this.tenant} AND id > ${position} ORDER BY id LIMIT ${batchSize}
      ) AS next WHERE bytes_so_far - octet_length(body) < ${batchBytes} ORDER BY id`);
  }
}
