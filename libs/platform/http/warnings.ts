import { StandardSchemaValidationPipe, type ArgumentMetadata } from '@nestjs/common';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { ignoredFields } from './ignored-fields.js';

const maxWarnings = 50;
const maxLength = 300;
const warnings = new WeakMap<object, string[]>();

/** Adds to the `warnings` of an answer. `subject` is its request, or that request's body or query. */
export function warn(subject: object, messages: string[]): void {
  if (messages.length > 0) warnings.set(subject, [...(warnings.get(subject) ?? []), ...messages]);
}

export function warnOfIgnored(subject: object, schema: z.ZodType, input: unknown = subject): void {
  const messages = ignoredFields(schema, input).map((field) => `${field}: is not known here, and was ignored`);
  warn(subject, messages);
}

/** Validates a parameter, and notes what it drops. */
export class WarningValidationPipe extends StandardSchemaValidationPipe {
  override async transform<Value>(value: Value, metadata: ArgumentMetadata): Promise<Value> {
    const valid = await super.transform<Value>(value, metadata);
    if (metadata.schema instanceof z.ZodType && typeof value === 'object' && value)
      warnOfIgnored(value, metadata.schema);
    return valid;
  }
}

export function sendWarnings(server: FastifyInstance): void {
  server.addHook('preSerialization', (request, reply, body: unknown, done) => {
    const noted = [request, request.query, request.body].flatMap((subject) => warnings.get(subject as object) ?? []);
    const all = [...noted, ...((body as { warnings?: string[] } | null)?.warnings ?? [])];
    if (all.length === 0 || reply.statusCode >= 300 || Array.isArray(body)) return done(null, body);
    const shown = all.slice(0, maxWarnings).map((text) => text.slice(-maxLength).toWellFormed());
    done(null, { ...(body as object), warnings: shown });
  });
}
