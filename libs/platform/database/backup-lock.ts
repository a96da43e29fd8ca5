import { Unavailable } from '../errors.js';
import type { Session, Transaction } from './database.js';
import { sql } from './sql.js';

/** Until the transaction ends, no object that a snapshot taken now refers to is removed. */
export const holdRemovals = (tx: Transaction): Promise<void> => tx.lock('backup');

export async function assertNoBackup(session: Session): Promise<void> {
  const free = await session.value<boolean>(sql`
      SELECT pg_try_advisory_xact_lock_shared(hashtextextended('backup', 0)) AS free`);
  if (!free) throw new Unavailable('A backup is being made', { retryAfterSeconds: 10 });
}
