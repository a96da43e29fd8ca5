import { join } from 'node:path';
import staticFiles from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { packageRoot, type Settings } from '#platform';

/** The console holds a key, so it runs only its own scripts and reaches only this deployment's addresses. */
function securityPolicy({ baseUrl, cdnUrl, mapTileUrl }: Settings): string {
  const ours = [baseUrl, cdnUrl].map((url) => new URL(url).origin).join(' ');
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    `connect-src 'self' ${ours}`,
    `img-src 'self' data: blob: ${ours} ${mapTileUrl ? new URL(mapTileUrl).origin : ''}`.trim(),
    `media-src blob: ${ours}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ');
}

export async function serveConsole(app: NestFastifyApplication, settings: Settings): Promise<void> {
  const headers = { 'content-security-policy': securityPolicy(settings), 'referrer-policy': 'no-referrer' };
  const server = app.getHttpAdapter().getInstance();
  await server.register(staticFiles, { root: join(packageRoot, 'dist/apps/console'), serve: false });
  server.get('/', (_, reply) => reply.redirect('console/'));
  // The page names its files by relative URLs, which need the slash.
  server.get('/console', ({ url }, reply) =>
    url.startsWith('/console/') ? reply.headers(headers).sendFile('index.html') : reply.redirect('console/'),
  );
  server.get<{ Params: { file: string } }>('/console/:file', ({ params }, reply) =>
    params.file === 'settings.json'
      ? reply.send({ mapTileUrl: settings.mapTileUrl, mapAttribution: settings.mapAttribution })
      : reply.headers(headers).sendFile(params.file),
  );
}
