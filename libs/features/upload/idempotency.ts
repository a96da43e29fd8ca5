import { hash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { createParamDecorator, Injectable, Module } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { BadInput, Database, sql, Unprocessable, type Session, type Sql, type Transaction } from '#platform';
import type { Caller } from '#tenants';

/** A request with an `Idempotency-Key`. A key is its end user's own, so nobody can be given another's answer. */
export interface KeyedRequest extends Pick<Caller, 'tenant' | 'userId'> {
  key: string;
  /** Of everything that makes it this request and no other. */
  digest: string;
}

/** Undefined if the request has no key. */
export function keyed({ tenant, userId }: Caller, key: string | undefined, request: unknown): KeyedRequest | undefined {
  return key === undefined ? undefined : { tenant, userId, key, digest: hash('sha256', JSON.stringify(request)) };
}

export const IdempotencyKey = createParamDecorator((_, context): string | undefined => {
  const key = context.switchToHttp().getRequest<FastifyRequest>().headers['idempotency-key']?.toString();
  if (key !== undefined && !/^[\x20-\x7e]{1,255}$/.test(key))
    throw new BadInput('Idempotency-Key must be 1 to 255 characters of ASCII, such as a UUID');
  return key;
});

export const TakesIdempotencyKey = (): MethodDecorator =>
  ApiHeader({
    name: 'Idempotency-Key',
    required: false,
    description: 'For 24 hours, a repeat gets the first answer for free. The same key with another request is a 422.',
    schema: { type: 'string', minLength: 1, maxLength: 255, pattern: '^[!-~]([ -~]*[!-~])?$' },
  });

const isCurrent = sql`created_at > now() - interval '24 hours'`;
const rowOf = ({ tenant, userId, key }: KeyedRequest): Sql =>
  sql`tenant_id = ${tenant} AND user_id = ${userId} AND key = ${key}`;

/** The answers of requests that have an `Idempotency-Key`. A request that is refused leaves its key unused. */
@Injectable()
export class IdempotentAnswers {
  constructor(private readonly database: Database) {}

  /** Does the work and keeps its answer in the same transaction, unless the key has an answer already. */
  async once<Answer>(tx: Transaction, request: KeyedRequest | undefined, work: () => Promise<Answer>): Promise<Answer> {
    if (!request) return work();
    const { tenant, userId, key, digest } = request;
    await tx.lock(`idempotency/${tenant}/${userId}/${key}`);
    const first = await this.find<Answer>(request, tx);
    if (first !== undefined) return first;
    const answer = await work();
    await tx.rows(sql`
      INSERT INTO idempotent_answer (tenant_id, user_id, key, digest, answer) VALUES (${tenant}, ${userId}, ${key}, ${digest}, ${JSON.stringify(answer)})
      ON CONFLICT (tenant_id, user_id, key) DO UPDATE SET digest = excluded.digest, answer = excluded.answer, created_at = now()`);
    return answer;
  }

  async find<Answer>(request: KeyedRequest | undefined, session: Session = this.database): Promise<Answer | undefined> {
    if (!request) return undefined;
    const first = await session.row<{ digest: string; answer: Answer }>(
      sql`SELECT digest, answer FROM idempotent_answer WHERE ${rowOf(request)} AND ${isCurrent}`,
    );
    if (first && first.digest !== request.digest)
      throw new Unprocessable('This Idempotency-Key was used for another request. Give each request a key of its own');
    return first?.answer;
  }

  /** For work that failed after it was accepted, so that a repeat tries again. */
  async forget(request: KeyedRequest | undefined): Promise<void> {
    if (request) await this.database.rows(sql`DELETE FROM idempotent_answer WHERE ${rowOf(request)}`);
  }

  async prune(): Promise<void> {
    await this.database.rows(sql`DELETE FROM idempotent_answer WHERE NOT ${isCurrent}`);
  }
}

@Module({ providers: [IdempotentAnswers], exports: [IdempotentAnswers] })
export class IdempotencyModule {}
