import type { FastifyInstance } from 'fastify';
import { isUploadApi } from './call.js';

/** The SDKs read an answer only if it has one of a few statuses, and fewer for the Upload API. */
function statusFor(status: number, isUpload: boolean): number {
  if (status === 403 && isUpload) return 401;
  if ([401, 403, 404, 429, 500].includes(status) || (status === 409 && !isUpload)) return status;
  if (status === 402) return 420;
  return status >= 500 && status !== 502 ? 500 : 400;
}

/** Gives every error under `/v1_1` Cloudinary's form, wherever it was thrown. */
export function answerErrorsAsCloudinary(server: FastifyInstance): void {
  server.addHook('preSerialization', (request, reply, body: { message?: string }, done) => {
    if (reply.statusCode < 400 || !request.url.startsWith('/v1_1/')) return done(null, body);
    const { method, url, routeOptions } = request;
    const isUnknown = routeOptions.url === undefined && reply.statusCode === 404;
    const message = isUnknown
      ? `Safelight does not support ${method} ${url.split('?', 1)[0]?.slice(0, 200) ?? ''}`
      : body.message;
    // A 404 would read as a file that is missing.
    reply.code(isUnknown ? 400 : statusFor(reply.statusCode, isUploadApi(request)));
    done(null, { error: { message } });
  });
}
