import { createHmac } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { JobRegistry } from '#jobs';
import { counter, Database, log, messageOf, Notifications, Outbound, PeriodicTask, Settings, sql } from '#platform';
import { channel } from '../events.js';

const attempts = counter('webhook_attempts_total', 'Attempts to deliver a webhook.', ['outcome']);
const answerSeconds = 10;
const atOnce = 8;

interface Due {
  id: string;
  event: string;
  body: string;
  failures: number;
  url: string;
  secret: string;
}

/** Seconds until the next try: from about 2, doubling up to an hour. `random` is from 0 to 1. */
export const backoff = (failures: number, random: number): number =>
  Math.min(3600, 2 ** Math.min(failures, 20)) * (0.75 + random / 2);

/**
 * Sends webhooks. Each subscription has a lane of its own, so one that is dead or slow holds up nothing but itself; in a
 * shared queue its time-outs would take every place.
 */
@Injectable()
export class WebhookDispatcher implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly lanes = new Map<number, Promise<void>>();
  private readonly task = new PeriodicTask('Looking for webhooks to send', 1000, () => this.openLanes());
  private readonly notifications: Notifications;
  private stopping = false;

  constructor(
    settings: Settings,
    private readonly database: Database,
    private readonly outbound: Outbound,
    handlers: JobRegistry,
  ) {
    this.notifications = new Notifications(settings, channel, () => this.task.trigger());
    handlers.onSchedule('events.prune', 3600, async () => {
      await database.rows(sql`DELETE FROM event WHERE created_at < now() - interval '1 day'`);
      await database.rows(
        sql`DELETE FROM webhook_delivery WHERE due_at IS NULL AND begun_at < now() - interval '7 days'`,
      );
    });
  }

  onApplicationBootstrap(): void {
    this.task.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    await Promise.all([this.task.stop(), this.notifications.close()]);
    await Promise.all(this.lanes.values());
  }

  private async openLanes(): Promise<void> {
    const due = await this.database.column<number>(sql`
      SELECT id FROM webhook WHERE id <> ALL (${[...this.lanes.keys()]}) AND EXISTS (SELECT FROM webhook_delivery WHERE webhook_id = webhook.id AND due_at <= now())`);
    for (const id of due) {
      const lane = this.drain(id).catch((error: unknown) => log.warn({ err: error }, 'webhooks will be tried again'));
      const ended = lane.finally(() => this.lanes.delete(id));
      this.lanes.set(id, ended);
    }
  }

  private async drain(webhookId: number): Promise<void> {
    while (!this.stopping) {
      // If this process dies, they fall due again by themselves.
      const batch = await this.database.rows<Due>(sql`
        UPDATE webhook_delivery delivery SET due_at = now() + make_interval(secs => ${2 * answerSeconds}) FROM webhook
        WHERE webhook.id = webhook_id AND delivery.id = ANY (ARRAY(
          SELECT id FROM webhook_delivery WHERE webhook_id = ${webhookId} AND due_at <= now() ORDER BY due_at LIMIT ${atOnce} FOR UPDATE SKIP LOCKED))
        RETURNING delivery.id, event, body, failures, url, secret, set_config('synchronous_commit', 'off', true)`);
      if (batch.length === 0) return;
      await Promise.all(batch.map((delivery) => this.send(delivery)));
    }
  }

  private async send({ id, event, body, failures, url, secret }: Due): Promise<void> {
    const at = new Date();
    const headers = {
      'X-Service-Event': event,
      'X-Service-Delivery': id,
      'X-Service-Signature': createHmac('sha256', secret).update(body).digest('hex'),
    };
    const result: { status?: number; response?: string; error?: string } = await this.outbound
      .post(url, body, headers, answerSeconds)
      .catch((error: unknown) => ({ error: messageOf(error).slice(0, 300) }));
    const delivered = Math.floor((result.status ?? 0) / 100) === 2;
    attempts.inc({ outcome: delivered ? 'delivered' : 'failed' });
    const goesOn = sql`(${!delivered} AND begun_at > now() - interval '24 hours')`;
    await this.database.rows(sql`
      UPDATE webhook_delivery SET attempts = attempts || ${{ at, ...result, ms: Date.now() - at.getTime() }}::jsonb, failures = failures + ${Number(!delivered)},
        status = CASE WHEN ${delivered} THEN 'delivered' WHEN ${goesOn} THEN 'pending' ELSE 'failed' END,
        due_at = CASE WHEN ${goesOn} THEN now() + make_interval(secs => ${backoff(failures + 1, Math.random())}) END
      WHERE id = ${id}`);
  }
}
