import pg from 'pg';
import { messageOf } from '../errors.js';

const modes = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];

/**
 * The URL to give node-postgres so that `sslmode` means what it does to libpq. The driver cannot fall back from TLS to
 * plain text or the other way, so for `prefer`, which is the default, and for `allow`, the server is asked first.
 */
export async function connectionUrl(given: string): Promise<string> {
  const url = new URL(given);
  const options = url.searchParams;
  // The driver's own ways of asking for TLS keep their meaning.
  if (options.has('ssl') || options.get('sslmode') === 'no-verify') return given;
  const trustsSystem = options.get('sslrootcert') === 'system';
  if (trustsSystem) options.delete('sslrootcert');
  const mode = options.get('sslmode') ?? process.env.PGSSLMODE ?? (trustsSystem ? 'verify-full' : 'prefer');
  if (!modes.includes(mode)) throw new Error(`sslmode must be one of ${modes.join(', ')}; got "${mode}"`);
  options.set('uselibpqcompat', 'true');
  const withMode = (sslmode: string): string => {
    options.set('sslmode', sslmode);
    return url.href;
  };

  if (mode !== 'prefer' && mode !== 'allow') return withMode(mode);
  const [first, second] = mode === 'prefer' ? ['require', 'disable'] : ['disable', 'require'];
  return withMode((await isRefused(withMode(first))) ? second : first);
}

/** Whether the server turns down this kind of connection. It throws if the server cannot be reached. */
async function isRefused(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5000 }).on('error', () => undefined);
  try {
    await client.connect();
    return false;
  } catch (error) {
    if (/does not support SSL|pg_hba\.conf|SSL required/.test(messageOf(error))) return true;
    throw error;
  } finally {
    void client.end();
  }
}
