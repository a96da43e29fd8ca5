import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { assignments, BadInput, Database, NotFound, parseRemoteUrl, plainText, sql, type Sql } from '#platform';
import type { Caller } from '#tenants';
import { channel } from '../events.js';

const maxSubscriptions = 100;

const fields = {
  url: plainText.max(2000),
  events: z
    .array(z.string().regex(/^[\w.*-]{1,100}$/, 'must be the name of an event, or *'))
    .min(1)
    .max(50)
    .describe('Such as `asset.processed`, `face.propagation.*` or `*`.'),
  config: z.object({ include_embeddings: z.boolean(), include_text: z.boolean() }).partial(),
  secret: plainText.min(1).max(500).describe('Made for you unless you give one.'),
};
export const webhookInputSchema = z.object(fields).partial({ config: true, secret: true });
export const webhookPatchSchema = z.object(fields).partial();
export const webhookSchema = z
  .object({
    id: z.int(),
    url: fields.url,
    events: fields.events,
    config: fields.config.required(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Webhook' });
export const createdWebhookSchema = webhookSchema.extend({ secret: z.string().describe('Shown only this once.') });
export const deliverySchema = z.object({
  id: z.uuid().describe('Sent as `X-Service-Delivery`.'),
  event: z.string(),
  status: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.array(
    z.object({
      at: z.iso.datetime(),
      status: z.int().optional(),
      response: z.string().optional().describe('The first 500 characters of the answer.'),
      error: z.string().optional(),
      ms: z.int(),
    }),
  ),
  body: z.string().optional().describe('What was sent, with `bodies=true`.'),
  nextAttemptAt: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
});
export const deliveryQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  bodies: z.stringbool().default(false),
});

export type Webhook = z.output<typeof webhookSchema>;
export type Delivery = z.output<typeof deliverySchema>;

const columns = sql`id, url, events, config, created_at`;
const deliveryColumns = sql`id, event, status, attempts, due_at AS next_attempt_at, created_at`;
const owned = ({ tenant, userId }: Caller): Sql => sql`tenant_id = ${tenant} AND user_id = ${userId}`;

/** A subscription is seen only by the organization and user that made it. */
@Injectable()
export class Subscriptions {
  constructor(private readonly database: Database) {}

  list(caller: Caller): Promise<Webhook[]> {
    return this.database.rows(sql`SELECT ${columns} FROM webhook WHERE ${owned(caller)} ORDER BY id`);
  }

  async create(
    caller: Caller,
    { url, events, config, secret = `wh_sec_${randomBytes(24).toString('hex')}` }: z.output<typeof webhookInputSchema>,
  ): Promise<z.output<typeof createdWebhookSchema>> {
    parseRemoteUrl(url);
    if ((await this.list(caller)).length >= maxSubscriptions)
      throw new BadInput(`The limit is ${maxSubscriptions} webhooks`);
    return this.database.one(sql`
      INSERT INTO webhook (tenant_id, user_id, url, events, config, secret)
      VALUES (${caller.tenant}, ${caller.userId}, ${url}, ${events}, ${{ include_embeddings: false, include_text: false, ...config }}, ${secret}) RETURNING ${columns}, secret`);
  }

  edit(caller: Caller, id: string, { config = {}, ...changes }: z.output<typeof webhookPatchSchema>): Promise<Webhook> {
    if (changes.url !== undefined) parseRemoteUrl(changes.url);
    const update = sql`UPDATE webhook SET ${assignments({ ...changes, config: sql`config || ${config}` })}`;
    return this.one(caller, id, update, sql`RETURNING ${columns}`);
  }

  async remove(caller: Caller, id: string): Promise<{ id: number; message: string }> {
    return {
      id: (await this.one(caller, id, sql`DELETE FROM webhook`, sql`RETURNING id`)).id,
      message: 'Webhook deleted successfully',
    };
  }

  async deliveries(
    caller: Caller,
    id: string,
    { limit, offset, bodies }: z.output<typeof deliveryQuerySchema>,
  ): Promise<Delivery[]> {
    await this.one(caller, id, sql`SELECT id FROM webhook`);
    return this.database.rows(
      sql`SELECT ${deliveryColumns} ${bodies ? sql`, body` : sql``} FROM webhook_delivery WHERE webhook_id = ${id} ORDER BY created_at DESC LIMIT ${limit} OFFSET ${offset}`,
    );
  }

  /** The same body and delivery id, with a new day of retries. */
  async replay(caller: Caller, id: string, deliveryId: string): Promise<Delivery> {
    await this.one(caller, id, sql`SELECT id FROM webhook`);
    const delivery = await this.database.row<Delivery>(sql`
      UPDATE webhook_delivery SET status = 'pending', failures = 0, due_at = now(), begun_at = now() WHERE webhook_id = ${id} AND id::text = ${deliveryId.replaceAll('\0', '')}
      RETURNING ${deliveryColumns}`);
    if (!delivery) throw new NotFound('Delivery not found');
    await this.database.rows(sql`SELECT pg_notify(${channel}, '')`);
    return delivery;
  }

  private async one(caller: Caller, id: string, statement: Sql, returning = sql``): Promise<Webhook> {
    const found =
      /^\d{1,15}$/.test(id) &&
      (await this.database.row<Webhook>(sql`${statement} WHERE ${owned(caller)} AND id = ${id} ${returning}`));
    if (!found) throw new NotFound('Webhook not found');
    return found;
  }
}
