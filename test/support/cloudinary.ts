import assert from 'node:assert/strict';
import { request, type Client } from './client.js';
import { decode } from './pictures.js';
import { noModels } from './sources.js';

/** A credential whose uploads run no model, unless they are told to. */
export async function newCredential(tenant: Client, fields: object = {}) {
  const { status, body } = await tenant.post('/v1/cloudinary/credentials', { config: noModels, ...fields });
  assert.equal(status, 201, JSON.stringify(body));
  return body;
}

/** The Node SDK, set up by its one variable. It chooses between HTTP and HTTPS when it is first loaded. */
export async function sdkFor({ url }: { url: string }) {
  process.env.CLOUDINARY_URL = url;
  const { v2 } = (await import('cloudinary')).default;
  v2.config(true);
  return v2;
}

/** Most builders write only `https:`, and the tests' edge has no certificate. */
export const overHttp = (url: string) => url.replace(/^https:/, 'http:');

/** A URL that must give a picture, decoded. */
export async function pictureAt(url: string, headers = {}) {
  const { status, body, bytes } = await request(overHttp(url), { headers });
  assert.equal(status, 200, `${url}: ${JSON.stringify(body)}`);
  return decode(bytes);
}

export const statusAt = async (url: string, headers = {}) => (await request(overHttp(url), { headers })).status;

/** Its size, and the colour of each corner. */
export async function lookOf(url: string) {
  const picture = await pictureAt(url);
  return `${picture.size} ${picture.corners()}`;
}
