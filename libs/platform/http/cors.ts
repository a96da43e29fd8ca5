import type { FastifyInstance, FastifyReply } from 'fastify';

const allowOrigin = 'access-control-allow-origin';

/** Any origin may call, as no route takes a cookie. The headers are on the raw response, which some routes write themselves. */
export function answerCors(server: FastifyInstance): void {
  server.addHook('onRequest', ({ method, headers }, reply, done) => {
    reply.raw.setHeader(allowOrigin, '*').setHeader('access-control-expose-headers', '*');
    if (method !== 'OPTIONS' || !headers['access-control-request-method']) return done();
    reply.headers({
      'access-control-allow-methods': 'GET, HEAD, POST, PUT, PATCH, DELETE',
      'access-control-allow-headers': headers['access-control-request-headers'] ?? '*',
      'access-control-max-age': 7200,
      vary: 'Access-Control-Request-Headers',
    });
    void reply.code(204).send();
  });
}

/** Keeps an answer to a tenant's own origins, and gives whether the request may be served. Null or none is any origin. */
export function narrowCors(reply: FastifyReply, allowed?: string[] | null): boolean {
  if (!allowed?.length) return true;
  const { origin, host } = reply.request.headers;
  reply.raw.setHeader('vary', 'Origin').removeHeader(allowOrigin);
  if (origin && allowed.includes(origin)) reply.raw.setHeader(allowOrigin, origin);
  return !origin || allowed.includes(origin) || URL.parse(origin)?.host === host;
}
