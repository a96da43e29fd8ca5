import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

/** A stable address in front of a server, as a provider gives one. */
export async function startRelay(port: number) {
  const pairs = new Set<[Socket, Socket]>();
  const server = createServer((client) => {
    const pair: [Socket, Socket] = [client, connect(port, '127.0.0.1')];
    pairs.add(pair);
    for (const [from, to] of [pair, pair.toReversed()])
      from
        .on('error', () => undefined)
        .on('close', () => pairs.has(pair) && to.destroy())
        .pipe(to);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    port: (server.address() as { port: number }).port,
    /** New connections go there. Those that are open stay as they are. */
    leadTo: (other: number) => void (port = other),
    /** Those that are open hear nothing more, not even their end. */
    vanish() {
      for (const socket of [...pairs].flat()) socket.unpipe().unref().resume();
      pairs.clear();
    },
  };
}
