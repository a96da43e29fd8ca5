import { HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { codeOf, Refusal, Unavailable } from '../errors.js';
import { sortFailure } from '../faults.js';
import { TurnedAway } from '../waiting/requester.js';
import { Invalid } from './validation.js';

/** Answers with the contract's error body. What was not written for the caller goes only to the log. */
export function sendError(reply: FastifyReply, thrown: unknown): void {
  if (reply.sent || reply.raw.headersSent) {
    reply.raw.destroy();
    return;
  }
  const error = sortFailure(thrown);
  const status = statusOf(error);
  // What a tenant or a user may spend is no business of a visitor's.
  const isKeptFromVisitor = status === 402 && !reply.request.headers.authorization;
  const message = isKeptFromVisitor ? 'Payment Required: This cannot be served at present.' : (error as Error).message;
  for (const header of ['content-disposition', 'content-length', 'etag']) reply.removeHeader(header);
  reply.code(status).type('application/json').header('cache-control', 'no-store');
  if (error instanceof TurnedAway) reply.header('retry-after', error.retryAfterSeconds);
  if (status === 401) reply.header('www-authenticate', 'Bearer');

  // The contract gives these routes `error`, where the others have `message`.
  const body = /\/moderation\b/.test(reply.request.routeOptions.url ?? '') ? { error: message, message } : { message };
  if (error instanceof Invalid) {
    reply.send({ statusCode: 400, code: 'FST_ERR_VALIDATION', error: 'Bad Request', message });
  } else if (error instanceof Unavailable) {
    if (error.cause) reply.log.warn({ err: error }, message);
    reply.header('retry-after', error.options.retryAfterSeconds ?? 5).send(body);
  } else if (status === 500) {
    reply.log.error({ err: error }, 'request failed');
    reply.send({ message: `Internal server error. The log has the cause under request id ${reply.request.id}` });
  } else if (status === 413 && !(error instanceof Refusal)) {
    reply.send({
      message: `The request body is larger than the limit of ${reply.request.routeOptions.bodyLimit} bytes`,
    });
  } else {
    reply.send(body);
  }
}

function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  if (error instanceof Unavailable) return 503;
  if (error instanceof HttpException) return error.getStatus();
  return (codeOf(error).startsWith('FST_') && (error as { statusCode?: number }).statusCode) || 500;
}
