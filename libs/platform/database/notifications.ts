import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import pg from 'pg';
import type { Settings } from '../config/settings.js';
import { PeriodicTask } from '../runtime/timing.js';
import { connectionUrl } from './connection-url.js';

type Addresses = Pick<Settings, 'databaseUrl' | 'databaseListenUrl'>;

async function connect(url: string): Promise<pg.Client> {
  const connectionString = await connectionUrl(url);
  const client = new pg.Client({ connectionString, keepAlive: true, connectionTimeoutMillis: 5000 });
  await client.on('error', () => undefined).connect();
  return client;
}

const connectToListen = ({ databaseUrl, databaseListenUrl }: Addresses): Promise<pg.Client> =>
  connect(databaseListenUrl ?? databaseUrl);

/** Hears PostgreSQL's notifications on one channel. Those sent during an outage are lost, so they can only be hints. */
export class Notifications {
  private client?: pg.Client;
  private readonly task = new PeriodicTask('Listening to PostgreSQL', 1000, () => this.listen());

  constructor(
    private readonly addresses: Addresses,
    private readonly channel: string,
    private readonly onMessage: (payload: string) => void,
  ) {
    this.task.start();
  }

  async close(): Promise<void> {
    await this.task.stop();
    await this.client?.end();
  }

  private async listen(): Promise<void> {
    if (this.client) return;
    const client = await connectToListen(this.addresses);
    const drop = (): void => {
      if (this.client === client) this.client = undefined;
    };
    client
      .on('error', drop)
      .on('end', drop)
      .on('notification', ({ payload = '' }) => this.onMessage(payload));
    await client.query(`LISTEN ${pg.escapeIdentifier(this.channel)}`);
    this.client = client;
  }
}

/** Throws unless a notification comes back. A pooler in transaction mode accepts LISTEN, and then delivers nothing. */
export async function checkNotifications(addresses: Addresses): Promise<void> {
  const channel = `check_${randomUUID().replaceAll('-', '')}`;
  const listener = await connectToListen(addresses);
  try {
    await listener.query(`LISTEN ${channel}`);
    const sender = await connect(addresses.databaseUrl);
    const heard = Promise.allSettled([once(listener, 'notification', { signal: AbortSignal.timeout(5000) })]);
    await sender.query(`NOTIFY ${channel}`).finally(() => sender.end());
    if ((await heard)[0].status === 'rejected')
      throw new Error(
        "PostgreSQL's notifications do not arrive, as behind a pooler in transaction mode, so events and webhooks are slower. Set SAFELIGHT_DATABASE_LISTEN_URL to the server's own address",
      );
  } finally {
    await listener.end();
  }
}
