import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { LRUCache } from 'lru-cache';
import { parse } from 'range-parser';
import type { LinkedObject } from './linked-object.js';

type Relayed = Pick<LinkedObject, 'size' | 'open'>;

/**
 * Links that lead to this process, on loopback, for objects that no presigned link can give: a linked one, and any under
 * temporary credentials, which may have only minutes left.
 */
export class LinkRelay {
  private readonly objects = new LRUCache<string, Relayed>({ max: 20_000 });
  private port?: Promise<number>;

  async link(object: Relayed, seconds: number): Promise<string> {
    const path = `/${randomUUID()}`;
    this.objects.set(path, object, { ttl: seconds * 1000 });
    this.port ??= this.listen();
    return `http://127.0.0.1:${await this.port}${path}`;
  }

  private async listen(): Promise<number> {
    const server = http.createServer((request, response) => {
      this.relay(request, response).catch(() => response.destroy());
    });
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    return (server.address() as AddressInfo).port;
  }

  private async relay({ url = '', headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const object = this.objects.get(url);
    if (!object) return void response.writeHead(404).end();
    const range = headers.range ? parse(object.size, headers.range).ranges[0] : undefined;
    if (headers.range && !range) return void response.writeHead(416).end();
    const body = await object.open(range);
    response.writeHead(range ? 206 : 200, {
      'accept-ranges': 'bytes',
      'content-length': range ? range.end - range.start + 1 : object.size,
      ...(range && { 'content-range': `bytes ${range.start}-${range.end}/${object.size}` }),
    });
    await pipeline(body, response);
  }
}
