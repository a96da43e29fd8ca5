import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { codeOf } from '#platform';

export const loopback = '127.0.0.1';

/** Why the port cannot be listened on, if it cannot. */
export async function obstacleTo(port: number): Promise<string | undefined> {
  const server = createServer().listen(port, loopback);
  try {
    await once(server, 'listening');
    await once(server.close(), 'close');
    return undefined;
  } catch (error) {
    return codeOf(error) === 'EADDRINUSE' ? 'is in use by another program' : `cannot be opened (${codeOf(error)})`;
  }
}

const handedOut = new Set<number>();

/**
 * The first of `count` free ports in a row. They lie below the range that outgoing connections draw from, so none is
 * taken while its service restarts.
 */
export async function freePort({ preferred, count = 1 }: { preferred?: number; count?: number } = {}): Promise<number> {
  for (let first = preferred ?? randomInt(20_000, 32_000); ; first = randomInt(20_000, 32_000)) {
    const ports = Array.from({ length: count }, (_, index) => first + index);
    if (ports.some((port) => handedOut.has(port))) continue;
    for (const port of ports) handedOut.add(port);
    if ((await Promise.all(ports.map(obstacleTo))).every((obstacle) => !obstacle)) return first;
  }
}

/** At a port on loopback, or at the path of a Unix socket. */
export async function isListening(place: number | string): Promise<boolean> {
  const socket = typeof place === 'string' ? connect(place) : connect(place, loopback);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
