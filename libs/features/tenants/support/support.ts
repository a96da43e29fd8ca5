import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { JobRegistry, Outbox } from '#jobs';
import { callHook, Database, plainText, Settings, sql, type Acknowledgement, type Sql } from '#platform';
import type { Caller } from '../caller.js';

export const ticketSchema = z.object({
  subject: plainText.min(1).max(500),
  headline: plainText.max(500).default(''),
  message: plainText.min(1).max(20_000),
});

export type Ticket = z.output<typeof ticketSchema> & {
  id: string;
  tenant: string;
  orgId: string;
  userId: string;
  createdAt: Date;
};

export const listTickets = (database: Database, where: Sql = sql`true`): Promise<Ticket[]> =>
  database.rows(sql`
    SELECT ticket.id, tenant.name AS tenant, org_id, user_id, subject, headline, message, ticket.created_at
    FROM ticket JOIN tenant ON tenant.id = tenant_id WHERE ${where} ORDER BY ticket.created_at DESC LIMIT 1000`);

@Injectable()
export class Support {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    { supportUrl }: Settings,
    handlers: JobRegistry,
  ) {
    handlers.onJob('ticket.forward', {
      run: async ({ payload }) => {
        if (supportUrl)
          for (const ticket of await listTickets(database, sql`ticket.id = ${payload.ticketId}`))
            await callHook('The support hook', supportUrl, ticket);
      },
    });
  }

  escalate(
    { tenant, userId }: Caller,
    { subject, headline, message }: z.output<typeof ticketSchema>,
  ): Promise<Acknowledgement> {
    return this.database.transaction(async (tx) => {
      const id = await tx.value<string>(sql`
      INSERT INTO ticket (tenant_id, user_id, subject, headline, message) VALUES (${tenant}, ${userId}, ${subject}, ${headline}, ${message}) RETURNING id`);
      await this.outbox.add(tx, tenant, { name: 'ticket.forward', payload: { ticketId: id } });
      return { id, message: 'Support has been told' };
    });
  }
}
