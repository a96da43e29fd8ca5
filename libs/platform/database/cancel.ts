import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** What the driver knows of a session. The last two are its key for cancelling. */
export interface Backend {
  host: string;
  port: number;
  processID: number;
  secretKey: number;
}

const cancelRequestCode = 80_877_102;
/** Most statements end sooner than a new connection could ask for it. */
const graceMs = 100;

/** The protocol's own request, which a pooler passes on to the right session, as it would not `pg_cancel_backend`. */
function requestCancel({ host, port, processID, secretKey }: Backend): Promise<unknown> {
  const request = Buffer.alloc(16);
  for (const [at, value] of [16, cancelRequestCode, processID, secretKey].entries())
    request.writeInt32BE(value, 4 * at);
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  socket.setTimeout(2000, () => socket.destroy()).on('error', () => undefined);
  socket.resume().write(request);
  return new Promise((resolve) => socket.on('close', resolve));
}

/** Gives a statement's result, and cancels it on the signal. It ends only once no cancellation can reach the session's next statement. */
export async function cancelOn<Result>(
  signal: AbortSignal,
  backend: Backend,
  statement: Promise<Result>,
): Promise<Result> {
  const ended = Promise.allSettled([statement]);
  let cancelling: Promise<unknown> | undefined;
  const cancel = (): void => {
    cancelling = Promise.race([ended, sleep(graceMs)]).then((hasEnded) => hasEnded ?? requestCancel(backend));
  };
  if (signal.aborted) cancel();
  else signal.addEventListener('abort', cancel);
  await ended;
  signal.removeEventListener('abort', cancel);
  await cancelling;
  signal.throwIfAborted();
  return statement;
}
