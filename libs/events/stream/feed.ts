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

const [batchSize, pollMs] = [200, 5000];

/** One tenant's events, read once for all its streams on this replica. */
export class Feed {
  readonly listeners = new Set<Listener>();
  /** The interval makes up for a notification that was lost. */
  readonly task = new PeriodicTask('Reading events', pollMs, () => this.advance());

  constructor(
    private readonly tenant: TenantId,
    private readonly database: Database,
  ) {}

  /** Nothing is queued for a stream whose socket is full. It goes on from the database when it drains. */
  private async advance(): Promise<void> {
    const ready = [...this.listeners].filter(({ response }) => !response.writableNeedDrain);
    for (const [position, listeners] of Map.groupBy(ready, (listener) => listener.position)) {
      const events = await this.database.rows<{
        id: number;
        userId: string;
        ownerId: string;
        type: string;
        body: string;
      }>(sql`
        SELECT id, user_id, owner_id, type, body FROM event WHERE tenant_id = ${this.tenant} AND id > ${position} ORDER BY id LIMIT ${batchSize}`);
      for (const { id, userId, ownerId, type, body } of events) {
        const frame = Buffer.from(`id: ${id}\nevent: ${type}\ndata: ${body}\n\n`);
        for (const listener of listeners.filter(({ response }) => !response.writableNeedDrain)) {
          const isTheirs = listener.userId === userId && (!listener.isConfined || ownerId === userId);
          if (listener.userId === 'system' || isTheirs) listener.response.write(frame);
          listener.position = id;
        }
      }
      if (events.length === batchSize) this.task.trigger();
    }
  }
}
