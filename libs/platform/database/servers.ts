import pg from 'pg';
import { splitHosts } from '../config/service-urls.js';
import { within } from '../runtime/timing.js';
import { connectionUrl } from './connection-url.js';

export interface ServerState {
  /** Differs between servers, and between two runs of one. */
  identity: string;
  isWritable: boolean;
  release: string;
}

export interface Server extends ServerState {
  /** The configured URL, with only this host. */
  address: string;
  /** The same, for node-postgres. */
  url: string;
}

/** Without these, a connection whose server has vanished would be noticed only after two hours. */
export const keepAlive = { keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

export async function stateOf(client: pg.Client): Promise<ServerState> {
  const asking = client.query<ServerState>(`
    SELECT extract(epoch FROM pg_postmaster_start_time())::text AS identity,
      current_setting('transaction_read_only') = 'off' AS "isWritable",
      current_setting('server_version') AS release`);
  return (await within(10_000, 'PostgreSQL is unavailable: it does not answer', asking)).rows[0] as ServerState;
}

/** PostgreSQL announces this before the end of its next answer, at no cost. */
export function onReadOnlyChange(client: pg.Client, listener: (isReadOnly: boolean) => void): void {
  client.connection.on('parameterStatus', (status: { parameterName: string; parameterValue: string }) => {
    if (/^(default_transaction_read_only|in_hot_standby)$/.test(status.parameterName))
      listener(status.parameterValue === 'on');
  });
}

async function describe(address: string): Promise<Server> {
  const url = await connectionUrl(address);
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 }).on('error', () => undefined);
  try {
    await client.connect();
    return { address, url, ...(await stateOf(client)) };
  } finally {
    void client.end();
  }
}

/** The server of a URL that takes writes at this moment, or else one that can be read. */
export function findServer(given: string): Promise<Server> {
  const servers = splitHosts(given).map(describe);
  const primaries = servers.map(async (asked) => ((await asked).isWritable ? asked : Promise.reject(new Error())));
  return Promise.any(primaries)
    .catch(() => Promise.any(servers))
    .catch((error: unknown) => Promise.reject((error as AggregateError).errors[0] as Error));
}
