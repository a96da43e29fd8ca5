import { connect, type Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import { Agent, request } from 'undici';
import type { Client } from '../../support/client.js';

/** What one token or visitor sends. It ignores `Retry-After`, and looks at no answer but for its status. */
export class Traffic {
  readonly statuses: Record<string, number> = {};
  private readonly agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  private readonly sockets: Socket[] = [];
  private readonly loops: Promise<void>[] = [];
  private isOver = false;

  constructor(readonly token: Client) {}

  /** Repeats a call on that many connections. Each call is given a number of its own. */
  loop(connections: number, call: (index: number) => Promise<unknown>, total = Infinity) {
    let index = 0;
    const client = async () => {
      while (!this.isOver && index < total) await call(index++);
    };
    this.loops.push(...Array.from({ length: connections }, client));
  }

  json(method: string, path: string, body?: unknown) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return this.api(method, path, text, 'application/json');
  }

  form(path: string, file: Buffer | string, name: string, config?: object) {
    const head = (part: string) => `--b\r\nContent-Disposition: form-data; name=${part}\r\n\r\n`;
    const field = config ? `${head('"config"')}${JSON.stringify(config)}\r\n` : '';
    const parts = [field, head(`"file"; filename="${name}"`), file, '\r\n--b--\r\n'];
    return this.api(
      'POST',
      path,
      Buffer.concat(parts.map((part) => Buffer.from(part))),
      'multipart/form-data; boundary=b',
    );
  }

  /** As a visitor with no credential. */
  render(id: string, query: string) {
    return this.send(`${this.token.connection.cdnUrl}/render/${id}?${query}`, {});
  }

  /** Sends the start of a request, and then neither sends nor reads any more. */
  stall(line: string, headers: string[], ...body: (Buffer | string)[]) {
    const { baseUrl, apiKey } = this.token.connection;
    const { port, hostname } = new URL(baseUrl);
    const socket = connect(Number(port), hostname).on('error', () => undefined);
    const head = [`${line} HTTP/1.1`, `Host: ${hostname}`, `Authorization: Bearer ${apiKey}`, ...headers, '\r\n'];
    for (const bytes of [head.join('\r\n'), ...body]) socket.write(bytes);
    this.sockets.push(socket.pause());
  }

  async leave() {
    this.isOver = true;
    for (const socket of this.sockets) socket.destroy();
    await this.agent.destroy();
    await Promise.all(this.loops);
  }

  private api(method: string, path: string, body: string | Buffer, type: string) {
    const { baseUrl, apiKey } = this.token.connection;
    const headers = { authorization: `Bearer ${apiKey}`, ...(body && { 'content-type': type }) };
    return this.send(baseUrl + path, { method, body, headers });
  }

  private async send(url: string, options: object) {
    try {
      const { statusCode, body } = await request(url, { ...options, dispatcher: this.agent });
      await finished(body.resume());
      this.statuses[statusCode] = (this.statuses[statusCode] ?? 0) + 1;
    } catch (error) {
      if (!this.isOver) throw error;
    }
  }
}
