import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import type { Client } from './client.js';

/** A tenant's notification stream, opened as a browser would: with the key in the query. */
export async function openStream({ connection, headers }: Client, onEvent?: (event: object) => void) {
  const [response] = await once(
    get(`${connection.baseUrl}/v1/notifications/stream?token=${connection.apiKey}`, { headers, agent: false }),
    'response',
  );
  assert.equal(response.statusCode, 200);
  response.req.on('error', () => undefined);
  const events = [];
  let id: string;
  createInterface(response)
    .on('error', () => undefined)
    .on('line', (line) => {
      if (line.startsWith('id: ')) id = line.slice(4);
      if (line.startsWith('data: ')) (onEvent ?? ((event) => events.push(event)))({ id, ...JSON.parse(line.slice(6)) });
    });
  return { events, response, lastId: () => id, close: () => void response.destroy() };
}
