import type { ServerResponse } from 'node:http';
import type { FastifyRequest } from 'fastify';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Settings } from '../config/settings.js';
import { Forbidden, NotFound } from '../errors.js';
import { narrowCors } from '../http/cors.js';
import { sendError } from '../http/error-response.js';
import { Exchange } from '../http/exchange.js';
import { sendObject } from '../http/send-object.js';
import { ObjectStore } from '../objects/object-store.js';
import { atMost } from '../objects/size-limit.js';
import type { Party } from '../waiting/party.js';
import { linksPath, ObjectLinks } from './object-links.js';

interface Link {
  Params: { '*': string };
}

interface Uploads {
  partyOf(key: string, visitor: Party): Promise<Party>;
  write(key: string, body: AsyncIterable<Buffer>): Promise<void>;
}

/**
 * Answers the links of `ObjectLinks` as a store would. They are outside Nest, whose parsers would read a body. `gate` is
 * asked before each download, and throws if its asset may no longer be given out. `uploads` stores each body.
 */
export async function serveObjectLinks(
  app: NestFastifyApplication,
  gate: { admit(assetId: string, key: string, response: ServerResponse): Promise<void> },
  uploads: Uploads,
): Promise<void> {
  const links = app.get(ObjectLinks);
  const objects = app.get(ObjectStore);
  const { maxUploadBytes } = app.get(Settings);
  const route = `${linksPath}/*`;
  await app
    .getHttpAdapter()
    .getInstance()
    .register((server, _, done) => {
      server.setErrorHandler((error, _request, reply) => sendError(reply, error));
      server.removeAllContentTypeParsers();
      server.addContentTypeParser('*', (_request, _body, parsed) => parsed(null));

      server.route<Link>({
        method: ['GET', 'HEAD'],
        url: route,
        async handler({ params: { '*': key }, query }, reply) {
          const { inline, assetId, ...file } = await links.verify('GET', key, query);
          if (!assetId) throw new Forbidden('This link names no asset');
          await gate.admit(assetId, key, reply.raw);
          const stored = await objects.stat(key);
          if (!stored) throw new NotFound('The file behind this link is gone');
          const options = { inline, cacheControl: 'private, no-cache' };
          await sendObject(reply, objects, { ...file, key, size: stored.size, version: stored.etag }, options);
        },
      });

      // Before its body waits for a buffer, since it does so as the one who was given the link.
      const onRequest = async (request: FastifyRequest<Link>): Promise<void> => {
        const { '*': key } = request.params;
        await links.verify('PUT', key, request.query);
        const exchange = Exchange.of(request);
        exchange.party = await uploads.partyOf(key, exchange.party);
      };

      server.put<Link>(route, { onRequest }, async ({ params: { '*': key }, query, headers, raw }, reply) => {
        const { type, maxBytes = Infinity, origins } = await links.verify('PUT', key, query);
        if (!narrowCors(reply, origins))
          throw new Forbidden("This origin is not among the organization's allowedOrigins");
        // With no header nothing is claimed, and the file gets the type that was signed.
        const sent = headers['content-type'] ?? type;
        if (type && sent.toLowerCase() !== type.toLowerCase())
          throw new Forbidden(`This link was signed for Content-Type: ${type}, got ${sent}`);
        // Ending the stream at a refusal would close the socket before the client had its answer.
        const body = raw.iterator({ destroyOnReturn: false });
        await uploads.write(key, atMost(Math.min(maxBytes, maxUploadBytes), body, Number(headers['content-length'])));
        return reply.header('etag', `"${(await objects.stat(key))?.etag ?? ''}"`).send();
      });
      done();
    });
}
