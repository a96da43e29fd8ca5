import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { request } from 'undici';
import { seconds } from '../measure.js';

export async function get(url: string, headers = {}) {
  const answer = await request(url, { headers });
  const bytes = Buffer.from(await answer.body.arrayBuffer());
  if (answer.statusCode === 302) return get(answer.headers.location as string);
  return { status: answer.statusCode, cache: answer.headers['x-cache'], bytes };
}

/** A picture that was made for this request. Anything else would flatter the server, so it ends the benchmark. */
export async function getFresh(url: string, headers = {}) {
  const { status, cache = 'MISS', bytes } = await get(url, headers);
  assert.deepEqual([status, cache], [200, 'MISS'], `${url}: ${bytes.toString('utf8', 0, 200)}`);
  return bytes;
}

/** Has clients repeat a call while `going` holds, and gives the number of calls and their time. */
export async function drive(
  clients: number,
  going: (calls: number, elapsed: number) => boolean,
  call: () => Promise<unknown>,
) {
  const began = performance.now();
  let calls = 0;
  const client = async () => {
    while (going(calls, (performance.now() - began) / 1000)) {
      calls++;
      await call();
    }
  };
  const time = await seconds(() => Promise.all(Array.from({ length: clients }, client)));
  return { calls, time };
}

/** Answers a second to one URL over 32 connections. It only counts bytes, as a whole HTTP client would be the limit. */
export async function hammer(address: string, duration: number) {
  const { port, hostname, pathname, search } = new URL(address);
  const ask = Buffer.from(`GET ${pathname}${search} HTTP/1.1\r\nHost: ${hostname}\r\n\r\n`);
  const buffer = Buffer.alloc(1024 ** 2);
  const end = performance.now() + duration * 1000;
  let answers = 0;
  const client = () => {
    let awaited = 0;
    const callback = (length: number) => {
      if (awaited === 0) {
        const head = buffer.toString('latin1', 0, buffer.indexOf('\r\n\r\n') + 4);
        assert.ok(head.startsWith('HTTP/1.1 200'), head);
        awaited = head.length + Number(/content-length: (\d+)/i.exec(head)[1]);
      }
      if ((awaited -= length) > 0) return true;
      answers++;
      if (performance.now() < end) socket.write(ask);
      else socket.destroy();
      return true;
    };
    const socket = connect({ port: Number(port), host: hostname, onread: { buffer, callback } });
    socket.write(ask);
    return once(socket, 'close');
  };
  const time = await seconds(() => Promise.all(Array.from({ length: 32 }, client)));
  return answers / time;
}
