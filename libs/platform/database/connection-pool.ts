import { Socket } from 'node:net';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { splitHosts } from '../config/service-urls.js';
import type { Settings } from '../config/settings.js';
import { messageOf } from '../errors.js';
import { log } from '../logs/log.js';
import type { Migration } from './migration.js';
import { findServer, keepAlive, onReadOnlyChange, stateOf, type ServerState } from './servers.js';

/** The least time between two looks for the primary. */
const lookEveryMs = 1000;

/** Connections to PostgreSQL, which follow its primary through a failover. */
export class ConnectionPool {
  private source?: Promise<DataSource>;
  /** The host that `source` leads to. */
  private address: string;
  private readonly servers = new Map<pg.Client, ServerState>();
  private nextLookAt = 0;

  constructor(
    private readonly settings: Pick<Settings, 'databaseUrl' | 'databasePoolSize'>,
    private readonly migrations: Migration[],
  ) {
    this.address = splitHosts(settings.databaseUrl)[0] ?? '';
  }

  /** Connecting on first use lets a program start, and say why it is not ready, while PostgreSQL is down. */
  open(): Promise<DataSource> {
    // A program that only reads would meet no error on a former primary, and would read the past for ever.
    for (const { isWritable } of this.servers.values()) if (!isWritable) this.followPrimary();
    this.source ??= this.connect().catch((error: unknown) => {
      this.source = undefined;
      throw error;
    });
    return this.source;
  }

  /** On a connection of its own, as those of the pool may all be busy. */
  async probe(signal: AbortSignal): Promise<void> {
    this.followPrimary();
    const socket = new Socket({ signal });
    const client = new pg.Client({ connectionString: this.address, stream: () => socket }).on('error', () => undefined);
    await client.connect();
    await client.end();
  }

  /** A former primary may keep its connections and refuse writes on them, or vanish without closing them. This ends them. */
  followPrimary(): void {
    if (performance.now() < this.nextLookAt) return;
    this.nextLookAt = Infinity;
    void Promise.allSettled([this.leaveOtherServers()]).then(() => (this.nextLookAt = performance.now() + lookEveryMs));
  }

  async close(): Promise<void> {
    const source = await this.source?.catch(() => undefined);
    if (source?.isInitialized) await source.destroy();
  }

  private async leaveOtherServers(): Promise<void> {
    // A former primary may come back and take writes again, so the present host is left only when it has failed.
    const present = await findServer(this.address).catch(() => undefined);
    const primary = present?.isWritable ? present : await findServer(this.settings.databaseUrl);
    if (!primary.isWritable) return;
    const strays = [...this.servers].filter(([, { identity }]) => identity !== primary.identity);
    for (const [client] of strays) client.connection.stream.destroy();
    // Two of the hosts may lead to one server.
    if (primary.address === this.address || this.servers.size > strays.length) return;
    const former = this.source;
    this.source = undefined;
    this.address = primary.address;
    void Promise.allSettled([former?.then((source) => source.destroy())]);
  }

  private async connect(): Promise<DataSource> {
    const { address, url } = await findServer(this.settings.databaseUrl);
    this.address = address;
    const onConnect = async (client: pg.Client): Promise<void> => {
      const state = await stateOf(client);
      for (const { identity } of this.servers.values()) if (identity !== state.identity) this.followPrimary();
      this.servers.set(client, state);
      onReadOnlyChange(client, (isReadOnly) => (state.isWritable = !isReadOnly));
      client.once('end', () => this.servers.delete(client));
    };
    return new DataSource({
      type: 'postgres',
      url,
      applicationName: 'safelight',
      poolSize: this.settings.databasePoolSize,
      connectTimeoutMS: 5000,
      parseInt8: true,
      installExtensions: false,
      migrations: this.migrations,
      extra: { ...keepAlive, idleTimeoutMillis: 60_000, onConnect },
      poolErrorHandler: (error: unknown) => log.warn(`lost a connection to PostgreSQL: ${messageOf(error)}`),
    }).initialize();
  }
}
