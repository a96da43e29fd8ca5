import type { FastifyReply } from 'fastify';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database, Notifications, Refusal, Settings, sql } from '#platform';
import { Authenticator, revocationChannel, type Caller } from '#tenants';
import { channel } from '../events.js';
import { Feed, type Listener } from './feed.js';

const heartbeatMs = 15_000;

/** Server-sent events. They are read from PostgreSQL, so a client can resume on any replica. */
@Injectable()
export class EventStreams implements OnModuleDestroy {
  private readonly feeds = new Map<string, Feed>();
  private readonly notifications: Notifications[];

  constructor(
    settings: Settings,
    private readonly database: Database,
    private readonly authenticator: Authenticator,
  ) {
    const recheck = (tenant: string): void =>
      this.feeds.get(tenant)?.listeners.forEach((listener) => listener.recheck());
    this.notifications = [
      new Notifications(settings, channel, (tenant) => this.feeds.get(tenant)?.task.trigger()),
      new Notifications(settings, revocationChannel, recheck),
    ];
  }

  async open({ tenant, userId, confinedTo }: Caller, reply: FastifyReply): Promise<void> {
    const { request } = reply;
    const latest = await this.database.value<number>(sql`
      SELECT coalesce(max(id), 0) AS latest FROM event WHERE tenant_id = ${tenant}`);
    const resumed = /^\d{1,15}$/.exec(String(request.headers['last-event-id']))?.[0];
    const response = reply.hijack().raw;
    if (response.destroyed) return;
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
      connection: 'close',
    });
    const position = Math.min(Number(resumed ?? latest), latest);
    // A browser sends `Last-Event-ID` only once it has seen an id, and the connection may drop before any event.
    response.write(`: open\nid: ${position}\n\n`);

    const endIfRefused = (error: unknown): unknown => error instanceof Refusal && response.destroy();
    const recheck = (): void => void this.authenticator.identify(request, true).catch(endIfRefused);
    const listener: Listener = {
      response,
      userId,
      recheck,
      isConfined: confinedTo !== undefined,
      position,
    };
    const feed = this.feeds.get(tenant) ?? new Feed(tenant, this.database);
    this.feeds.set(tenant, feed);
    feed.listeners.add(listener);
    feed.task.start();

    let stalled = false;
    const heartbeat = setInterval(() => {
      if (stalled) response.destroy();
      stalled = response.writableNeedDrain;
      if (!stalled) response.write(': alive\n\n');
      // A key or a token may have expired.
      recheck();
    }, heartbeatMs);
    response.on('drain', () => {
      stalled = false;
      feed.task.trigger();
    });
    response.on('close', () => {
      clearInterval(heartbeat);
      feed.listeners.delete(listener);
      if (feed.listeners.size === 0 && this.feeds.delete(tenant)) void feed.task.stop();
    });
  }

  async onModuleDestroy(): Promise<void> {
    for (const { listeners } of this.feeds.values()) for (const { response } of listeners) response.destroy();
    await Promise.all(this.notifications.map((notifications) => notifications.close()));
  }
}
