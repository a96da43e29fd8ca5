// Sends the files of a folder from memory: the origin of remote photos, and the baseline for cache hits.
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const [port, folder] = process.argv.slice(2);
const files = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(`${folder}/${name}`)]));
createServer(({ url }, response) => {
  const bytes = files.get(url) ?? Buffer.alloc(0);
  response
    .writeHead(200, { 'content-type': 'image/jpeg', 'content-length': bytes.length, etag: `"${bytes.length}"` })
    .end(bytes);
}).listen(Number(port), '127.0.0.1');
