import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { cacheFolder } from '#platform/folders';
import { nodeAddress } from './isolation.js';

export const hubUrl = `http://${nodeAddress}:8000`;

/** Stands in for the model hub, with the files that this machine has had from it. `/downloads` lists what it has served. */
export async function startHub() {
  const downloads = [];
  const server = createServer(({ url }, response) => {
    if (url === '/downloads') return response.end(downloads.join('\n'));
    const file = url.replace(/\/resolve\/\w+/, '');
    const path = join(cacheFolder(), 'models', file);
    if (!existsSync(path)) return response.writeHead(404).end();
    downloads.push(file);
    return createReadStream(path, { highWaterMark: 1024 ** 2 }).pipe(response);
  });
  await once(server.listen(new URL(hubUrl).port), 'listening');
}
