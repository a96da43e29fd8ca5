import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { LRUCache } from 'lru-cache';

/**
 * A presigned link ends with the credentials that signed it, and temporary ones may have only minutes left. These links
 * lead to this process, on loopback, which signs each request anew.
 */
export class LinkRelay {
  private readonly keys = new LRUCache<string, string>({ max: 20_000 });
  private port?: Promise<number>;

  constructor(private readonly presign: (key: string) => Promise<string>) {}

  async link(key: string, seconds: number): Promise<string> {
    const path = `/${randomUUID()}`;
    this.keys.set(path, key, { ttl: seconds * 1000 });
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

  private async relay({ url = '', headers: { range } }: IncomingMessage, response: ServerResponse): Promise<void> {
    const key = this.keys.get(url);
    if (key === undefined) return void response.writeHead(404).end();
    const link = await this.presign(key);
    const asking = (link.startsWith('https:') ? https : http).get(link, { headers: range ? { range } : {} });
    asking.on('error', () => response.destroy());
    response.on('close', () => asking.destroy());
    const [answer] = (await once(asking, 'response')) as [IncomingMessage];
    await pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers));
  }
}
