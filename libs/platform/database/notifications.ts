import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import pg from 'pg';
import type { Settings } from '../config/settings.js';
import { Unavailable } from '../errors.js';
import { PeriodicTask, within } from '../runtime/timing.js';
import { findServer, keepAlive, onReadOnlyChange } from './servers.js';

type Addresses = Pick<Settings, 'databaseUrl' | 'databaseListenUrl'>;

async function connect(url: string, name?: string): Promise<pg.Client> {
  const { url: connectionString, isWritable } = await findServer(url);
  if (!isWritable) throw new Unavailable('PostgreSQL is read-only, so it has nothing to announce');
  const options = { application_name: name, ...keepAlive, connectionTimeoutMillis: 5000 };
  const client = new pg.Client({ connectionString, ...options });
  await client.on('error', () => undefined).connect();
  return client;
}

const connectToListen = ({ databaseUrl, databaseListenUrl }: Addresses, channel: string): Promise<pg.Client> =>
  connect(databaseListenUrl ?? databaseUrl, `safelight ${channel}`);

/** Hears PostgreSQL's notifications on one channel. Those sent during an outage are lost, so they can only be hints. */
export class Notifications {
  private client?: pg.Client;
  /** The connection that answered the latest round trip. */
  private confirmed?: pg.Client;
  private latestTrip = Promise.resolve(false);
  private unsentTrip?: Promise<boolean>;
  private isAsked = false;
  private readonly task = new PeriodicTask('Listening to PostgreSQL', 1000, () => this.listen());

  constructor(
    private readonly addresses: Addresses,
    private readonly channel: string,
    private readonly onMessage: (payload: string) => void,
  ) {
    this.task.start();
  }

  /**
   * Ends once all that was committed before the call has been heard. False if something may have been lost since the
   * call before. Callers share a round trip, but never one that began before they came.
   */
  catchUp(): Promise<boolean> {
    this.isAsked = true;
    if (!this.unsentTrip) {
      this.latestTrip = this.latestTrip.then(async () => {
        await setImmediate();
        this.unsentTrip = undefined;
        return this.roundTrip();
      });
      this.unsentTrip = this.latestTrip;
    }
    return this.unsentTrip;
  }

  async close(): Promise<void> {
    await this.task.stop();
    await this.client?.end();
  }

  /** PostgreSQL sends a connection its pending notifications before it ends its answer to any query. */
  private async roundTrip(): Promise<boolean> {
    const { client, confirmed } = this;
    if (!client) return false;
    try {
      await within(1000, 'PostgreSQL is silent', client.query(''));
    } catch {
      this.drop(client);
      return false;
    }
    this.confirmed = client;
    return client === confirmed && client === this.client;
  }

  /** A server tells that it has become read-only only when it is asked something. A caller of `catchUp` does that itself. */
  private async stayInTouch(client: pg.Client): Promise<void> {
    if (!this.isAsked) await within(5000, 'PostgreSQL is silent', client.query('')).catch(() => this.drop(client));
  }

  private drop(client: pg.Client): void {
    if (this.client !== client) return;
    this.client = undefined;
    void client.end();
  }

  private async listen(): Promise<void> {
    if (this.client) return this.stayInTouch(this.client);
    const client = await connectToListen(this.addresses, this.channel);
    client.on('error', () => this.drop(client)).on('end', () => this.drop(client));
    client.on('notification', ({ payload = '' }) => this.onMessage(payload));
    onReadOnlyChange(client, () => this.drop(client));
    await client.query(`LISTEN ${pg.escapeIdentifier(this.channel)}`);
    this.client = client;
  }
}

/** Throws unless a notification comes back. A pooler in transaction mode accepts LISTEN, and then delivers nothing. */
export async function checkNotifications(addresses: Addresses): Promise<void> {
  const channel = `check_${randomUUID().replaceAll('-', '')}`;
  const listener = await connectToListen(addresses, channel);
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
