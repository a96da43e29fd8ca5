import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { parse } from 'node:querystring';
import type { ArgumentsHost, DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { fastify, LogController, type FastifyInstance, type FastifyReply } from 'fastify';
import type { Settings } from '../config/settings.js';
import { BadInput, messageOf } from '../errors.js';
import { log } from '../logs/log.js';
import { histogram } from '../metrics/metrics.js';
import { Health } from '../runtime/health.js';
import { answerCors } from './cors.js';
import { sendError } from './error-response.js';
import { trackExchanges } from './exchange.js';
import { budgetBodies } from './request-bodies.js';
import { sendStreamedLists } from './streamed-list.js';
import { assertFewValues, Invalid } from './validation.js';
import { sendWarnings, WarningValidationPipe } from './warnings.js';

const requestSeconds = histogram('http_request_seconds', 'Time to answer a request.', ['method', 'route', 'status']);

export const isProbe = (path?: string): boolean => path === '/healthz' || path === '/readyz';

/** A Nest application on Fastify, with our request ids, logs, validation, error bodies and probes. */
export async function createHttpApp(root: DynamicModule, settings: Settings): Promise<NestFastifyApplication> {
  const server = fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: requestId,
    trustProxy: settings.trustedProxies,
    bodyLimit: settings.maxJsonBytes,
    // Longer than the usual 60 s of a load balancer, so that it never reuses a connection that we are closing.
    keepAliveTimeout: 75_000,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1024 },
    frameworkErrors: (error, _, reply) => sendError(reply, error),
  }) as unknown as FastifyInstance;
  observeRequests(server);
  answerCors(server);
  trackExchanges(server);
  budgetBodies(server, settings);
  acceptJson(server);
  sendWarnings(server);
  sendStreamedLists(server);

  const app = await NestFactory.create<NestFastifyApplication>(root, new FastifyAdapter(server), {
    bodyParser: false,
    abortOnError: false,
  });
  app.useGlobalPipes(new WarningValidationPipe({ exceptionFactory: (issues) => new Invalid(issues) }));
  app.useGlobalFilters({
    catch: (error: unknown, host: ArgumentsHost) => sendError(host.switchToHttp().getResponse<FastifyReply>(), error),
  });

  const health = app.get(Health);
  server.get('/healthz', () => ({ alive: true }));
  server.get('/readyz', async (_, reply) => {
    const readiness = await health.readiness();
    return reply.code(readiness.ready ? 200 : 503).send(readiness);
  });
  return app;
}

/** Offers each request but a probe to `serve`, before Fastify sees it. */
export function interceptRequests(
  app: NestFastifyApplication,
  serve: (request: IncomingMessage, response: ServerResponse) => Promise<boolean>,
): void {
  const server = app.getHttpServer();
  const [route] = server.listeners('request') as RequestListener[];
  const offer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    // While closing, Fastify tells clients to leave; an interceptor would keep their connections open.
    if (!server.listening || isProbe(request.url) || !(await serve(request, response))) route?.(request, response);
  };
  server.removeAllListeners('request').on('request', (request: IncomingMessage, response: ServerResponse) => {
    offer(request, response).catch((error: unknown) => {
      log.warn({ err: error }, 'a request could not be routed');
      response.writeHead(503, { 'retry-after': '5', 'cache-control': 'no-store' }).end();
    });
  });
}

function requestId({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.-]{1,128}$/.test(given) ? given : randomUUID();
}

function observeRequests(server: FastifyInstance): void {
  server.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    done();
  });
  server.addHook('onResponse', ({ method, url, routeOptions, log: requestLog }, reply, done) => {
    const route = routeOptions.url ?? 'unknown';
    if (!isProbe(route)) {
      const status = reply.statusCode;
      requestSeconds.observe({ method, route, status }, reply.elapsedTime / 1000);
      // The query stays out of the log: it can hold a token or a signature.
      requestLog.info({ method, path: url.split('?', 1)[0], status, ms: Math.round(reply.elapsedTime) }, 'request');
    }
    done();
  });
}

/** An empty body, sent as JSON or not at all, reads as `{}`. A route with `takesForms` in its config also takes a URL-encoded one. */
function acceptJson(server: FastifyInstance): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('application/json', { parseAs: 'string' }, (_, body, done) => {
    const text = body.toString().trim();
    try {
      done(null, text ? JSON.parse(text) : {});
    } catch (error) {
      done(new BadInput(`The body is not valid JSON: ${messageOf(error)}`));
    }
  });
  server.addContentTypeParser('*', { parseAs: 'buffer' }, ({ headers, routeOptions }, body, done) => {
    const type = headers['content-type'] ?? 'none';
    if (body.length === 0) done(null, {});
    else if ('takesForms' in routeOptions.config && type.startsWith('application/x-www-form-urlencoded'))
      done(null, parse(body.toString(), '&', '=', { maxKeys: 0 }));
    else done(new BadInput(`Send the body with Content-Type: application/json, got ${type}`));
  });
  server.addHook('preValidation', (request, _, done) => {
    request.body ??= {};
    assertFewValues(request.body);
    done();
  });
}
