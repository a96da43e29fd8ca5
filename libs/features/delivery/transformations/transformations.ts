import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { checkJson } from '#assets';
import { Outbox } from '#jobs';
import {
  BadInput,
  codeOf,
  Conflict,
  Database,
  insertion,
  NotFound,
  plainText,
  Settings,
  sql,
  type Sql,
  type TenantId,
} from '#platform';
import { pairsOf, parseRequest } from '../parameters/request.js';

const aliasPattern = /^[\w.-]{1,100}$/;

export const transformationInputSchema = z.object({
  name: plainText.min(1).max(200),
  alias: z
    .string()
    .regex(aliasPattern, 'must be 1 to 100 letters, digits, dots, dashes and underscores')
    .describe('For `t=` in a delivery URL.'),
  commands: z.record(z.string(), z.unknown()).describe('Render parameters.'),
});

export const transformationSchema = transformationInputSchema
  .extend({ id: z.uuid(), createdAt: z.iso.datetime() })
  .meta({ id: 'Transformation' });

export type TransformationInput = z.output<typeof transformationInputSchema>;
export type Transformation = TransformationInput & { id: string; createdAt: Date };

export const transformationNotFound = (): NotFound => new NotFound('Transformation not found');

const columns = sql`id, name, alias, commands, created_at`;

@Injectable()
export class Transformations {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  list(tenant: TenantId): Promise<Transformation[]> {
    return this.database.rows(
      sql`SELECT ${columns} FROM transformation WHERE tenant_id = ${tenant} ORDER BY created_at`,
    );
  }

  async byAlias(tenant: TenantId, alias: string): Promise<Transformation | undefined> {
    if (!aliasPattern.test(alias)) return undefined;
    return this.database.row(
      sql`SELECT ${columns} FROM transformation WHERE tenant_id = ${tenant} AND alias = ${alias}`,
    );
  }

  async get(tenant: TenantId, id: string): Promise<Transformation> {
    const found = await this.database.row<Transformation>(
      sql`SELECT ${columns} FROM transformation WHERE tenant_id = ${tenant} AND id = ${id}`,
    );
    if (!found) throw transformationNotFound();
    return found;
  }

  create(tenant: TenantId, input: TransformationInput): Promise<Transformation> {
    const { name, alias, commands } = this.checked(input);
    const insert = sql`INSERT INTO transformation ${insertion({ tenantId: tenant, name, alias, commands })}`;
    return uniquely(alias, this.database.one(sql`${insert} RETURNING ${columns}`));
  }

  replace(tenant: TenantId, id: string, input: TransformationInput): Promise<Transformation> {
    const { name, alias, commands } = this.checked(input);
    const update = sql`UPDATE transformation SET name = ${name}, alias = ${alias}, commands = ${commands}`;
    return uniquely(alias, this.change(tenant, id, update));
  }

  async remove(tenant: TenantId, id: string): Promise<{ id: string; message: string }> {
    await this.change(tenant, id, sql`DELETE FROM transformation`);
    return { id, message: 'Transformation deleted successfully' };
  }

  private change(tenant: TenantId, id: string, statement: Sql): Promise<Transformation> {
    return this.database.transaction(async (tx) => {
      const changed = await tx.row<Transformation>(
        sql`${statement} WHERE tenant_id = ${tenant} AND id = ${id} RETURNING ${columns}`,
      );
      if (!changed) throw transformationNotFound();
      await this.outbox.add(tx, tenant, { name: 'cdn.purge', payload: { tags: [`transformation-${id}`] } });
      return changed;
    });
  }

  private checked(input: TransformationInput): TransformationInput {
    checkJson('commands', input.commands, this.settings);
    const reserved = ['t', 'sig', 'exp'].find((key) => key in input.commands);
    if (reserved) throw new BadInput(`commands cannot hold ${reserved}, which belongs in the URL`);
    parseRequest(pairsOf(input.commands));
    return input;
  }
}

function uniquely(alias: string, write: Promise<Transformation>): Promise<Transformation> {
  return write.catch((error: unknown) => {
    throw codeOf(error) === '23505' ? new Conflict(`A transformation with the alias ${alias} already exists`) : error;
  });
}
