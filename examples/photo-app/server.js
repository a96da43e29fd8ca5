// The app's own server. It signs its users in, and hands each a Safelight token. No photo passes through it.
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { build } from 'esbuild';
import { Safelight } from 'safelight/client';

const { SAFELIGHT_URL: baseUrl = 'http://127.0.0.1:8080', SAFELIGHT_KEY: apiKey, PORT: port = 3000 } = process.env;
if (!apiKey) throw new Error('Set SAFELIGHT_KEY to an API key that has all four scopes');
const media = new Safelight({ baseUrl, apiKey });

// A real app has its own accounts and sessions.
const passwords = new Map([
  ['ann', 'ann-password'],
  ['ben', 'ben-password'],
]);
const sessions = new Map();

const preset = { name: 'photo-app', types: ['image/'], maxBytes: 50 * 1024 ** 2, requiresSignature: true };
await media.request('POST', '/v1/upload/presets', preset).catch((error) => {
  if (error.status !== 409) throw error;
});

const { outputFiles } = await build({
  entryPoints: [`${import.meta.dirname}/app.js`],
  bundle: true,
  minify: true,
  format: 'esm',
  outdir: '/',
  write: false,
});
const files = new Map([
  ['/', ['text/html', await readFile(`${import.meta.dirname}/index.html`)]],
  ...outputFiles.map(({ path, contents }) => [
    path,
    [path.endsWith('.css') ? 'text/css' : 'text/javascript', contents],
  ]),
]);

async function answer(request, response) {
  const session = /session=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1];
  switch (`${request.method} ${request.url}`) {
    case 'POST /session': {
      const { user, password } = await json(request);
      if (!password || passwords.get(user) !== password) return response.writeHead(401).end();
      const id = randomUUID();
      sessions.set(id, user);
      return response.writeHead(204, { 'set-cookie': `session=${id}; HttpOnly; SameSite=Strict` }).end();
    }
    case 'DELETE /session':
      sessions.delete(session);
      return response.writeHead(204).end();
    case 'POST /token': {
      const userId = sessions.get(session);
      if (!userId) return response.writeHead(401).end();
      const token = await media.createToken({ userId, scopes: ['read', 'upload', 'write'], preset: preset.name });
      return response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ ...token, userId, baseUrl }));
    }
    default: {
      const [type, body] = files.get(request.url) ?? [];
      return body ? response.writeHead(200, { 'content-type': type }).end(body) : response.writeHead(404).end();
    }
  }
}

createServer((request, response) =>
  answer(request, response).catch((error) => {
    console.error(error);
    response.writeHead(500).end();
  }),
).listen(port, '127.0.0.1', () => console.log(`Open http://127.0.0.1:${port}, and sign in as ann with ann-password`));
