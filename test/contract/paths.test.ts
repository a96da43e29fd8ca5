import { randomUUID } from 'node:crypto';
import { request as rawRequest } from 'undici';
import { sql } from '#platform';
import { eicar } from '../support/clamd.js';
import { follow, quick, refusal, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { makeMedia } from '../support/media.js';
import { decode, jpeg, quadrants, solid } from '../support/pictures.js';
import { assetAt, coloured, colourOf, mediaOf, noModels } from '../support/sources.js';
import { sharedStack } from '../support/stack.js';
import { links, transcoded } from '../support/video.js';

const stack = sharedStack();
const { cdnUrl } = stack.connection;
let tenant, media, admin;
beforeEach(async () => {
  tenant = await stack.tenant();
  admin = tenant.as(stack.connection.adminKey);
  media = await mediaOf(tenant);
});

const read = async ({ id }) => (await tenant.get(`/v1/assets/${id}`)).body;
const overwrite = (client, path, bytes, more = {}) =>
  client.send(bytes, { path, overwrite: true, config: noModels, ...more });
const sign = async (client, asset, urlPath, queryParams = {}) =>
  (await client.post(`/v1/assets/${asset.id}/sign-delivery`, { urlPath, queryParams })).body.signedUrl;

describe('a path', () => {
  it('delivers its asset with no redirect, whichever way its accents are encoded', async () => {
    const asset = await tenant.store(await coloured('red'), { path: 'shoes/cafe\u0301 + 100%' });
    expect(asset.path).toBe('shoes/caf\u00e9 + 100%');
    expect(await colourOf(await request(`${asset.pathUrl}?w=50`))).toBe('red');
    expect(await colourOf(await media('shoes/cafe%CC%81%20+%20100%25?w=50'))).toBe('red');
    expect((await assetAt(tenant, 'shoes/cafe\u0301 + 100%')).id).toBe(asset.id);
    expect((await media('SHOES/caf%C3%A9%20+%20100%25')).status).toBe(404);
    expect((await (await mediaOf(await stack.tenant()))('shoes/caf%C3%A9%20+%20100%25')).status).toBe(404);
  });

  it('is held by one asset, and two paths are two assets of one file', async () => {
    const bytes = await jpeg();
    const [first, second] = [await tenant.store(bytes, { path: 'a' }), await tenant.store(bytes, { path: 'b' })];
    expect(second.id).not.toBe(first.id);
    expect((await stack.charges(tenant)).storage_upload).toBe(1);
    expect(await tenant.send(await jpeg(), { path: 'a' })).toMatchObject(refusal(409, /path a is in use/));
    expect(await tenant.patch(`/v1/assets/${second.id}`, { path: 'a' })).toMatchObject(refusal(409, /in use/));
    const racing = await Promise.all(
      [1, 2, 3].map(async () => tenant.send(await jpeg(), { path: 'c', config: noModels })),
    );
    expect(racing.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  });

  it('moves at once', async () => {
    const asset = await tenant.store(await coloured('red'), { path: 'old' });
    expect((await media('old?w=50')).status).toBe(200);
    await tenant.patch(`/v1/assets/${asset.id}`, { path: 'new' });
    expect([(await media('old?w=50')).status, (await media('new?w=50')).status]).toEqual([404, 200]);
  });

  it('is under every rule of a URL by id', async () => {
    const asset = await tenant.store(await jpeg(), { path: 'private/a', requiresSignature: true });
    expect((await media('private/a')).status).toBe(403);
    const signed = await sign(tenant, asset, asset.pathUrl, { w: 20 });
    expect((await request(cdnUrl + signed)).status).toBe(200);
    expect((await request(cdnUrl + signed.replace('w=20', 'w=21'))).status).toBe(403);
    await tenant.delete(`/v1/assets/${asset.id}`);
    expect((await request(cdnUrl + signed)).status).toBe(404);
  });

  it('plays a private video as a stream', async () => {
    const video = await tenant.store(await makeMedia('-f lavfi -i testsrc=s=96x54:d=2', 'mp4'), {
      path: 'clips/a',
      requiresSignature: true,
    });
    const [rung] = await links(cdnUrl + (await sign(tenant, video, video.pathUrl, { fmt: 'm3u8' })));
    expect((await transcoded((await links(rung))[0])).headers.get('content-type')).toBe('video/mp2t');
  });

  it("is set by a token only under its preset's folder, and its signature never opens another user's asset", async () => {
    expect(await (await tenant.user('ann')).send(await jpeg(), { path: 'a' })).toMatchObject(
      refusal(403, /has a folder/),
    );
    await tenant.post('/v1/upload/presets', { name: 'p', folder: 'users', requiresSignature: true });
    const [ann, ben] = await Promise.all(
      ['ann', 'ben'].map((name) => tenant.user(name, { preset: 'p', scopes: ['read', 'upload', 'write'] })),
    );
    expect(await ann.send(await jpeg(), { path: 'users-2/a' })).toMatchObject(refusal(403, /only under users\//));
    const anns = await ann.store(await coloured('red'), { path: 'users/a' });
    expect((await ann.patch(`/v1/assets/${anns.id}`, { path: 'logo' })).status).toBe(403);
    expect(await overwrite(ben, 'users/a', await jpeg())).toMatchObject(refusal(403, /another user's/));
    const signed = cdnUrl + (await sign(ann, anns, anns.pathUrl));
    expect(await colourOf(await request(signed))).toBe('red');

    await ann.patch(`/v1/assets/${anns.id}`, { path: null });
    const bens = await ben.store(await coloured('blue'), { path: 'users/a' });
    expect((await request(signed)).status).toBe(404);
    for (const name of [bens.id, 'users/a'])
      expect(await sign(ann, anns, `/render/${anns.id}`, { default: name })).toBeUndefined();
    expect((await ann.get('/v1/folders')).body.folders).toEqual([]);
  });
});

describe('an organization', () => {
  it('gets a slug from its name, which the admin key can change', async () => {
    const mark = randomUUID().slice(0, 8);
    const { body: org } = await admin.post('/v1/admin/orgs', { name: `Café & Co. ${mark}` });
    expect(org).toMatchObject({ slug: `cafe-co-${mark}`, hosts: [] });
    const { body: twin } = await admin.post('/v1/admin/orgs', { name: `cafe co ${mark}` });
    expect(twin.slug).toBe(`${org.slug}-${twin.id.slice(0, 8)}`);
    expect(await admin.patch(`/v1/admin/orgs/${twin.id}`, { slug: org.slug })).toMatchObject(refusal(409, /slug/));

    const asset = await tenant.store(await jpeg(), { path: 'a' });
    expect((await media('a')).status).toBe(200);
    await admin.patch(`/v1/admin/orgs/${tenant.connection.orgId}`, { slug: mark });
    expect((await read(asset)).pathUrl).toBe(`${cdnUrl}/media/${mark}/a`);
    expect([(await media('a')).status, (await request(`${cdnUrl}/media/${mark}/a`)).status]).toEqual([404, 200]);
  });

  it('serves its own paths, and nothing else, on a host of its own', async () => {
    const other = await stack.tenant();
    const [host, otherHost] = [tenant, other].map(({ connection }) => `${connection.orgId}.example.com`);
    const on = async (name, path) => {
      const { statusCode: status, body } = await rawRequest(cdnUrl + path, { headers: { host: name } });
      return colourOf({ status, bytes: Buffer.from(await body.arrayBuffer()) });
    };
    const asset = await tenant.store(await coloured('red'), { path: 'img/a.jpg' });
    const others = await other.store(await coloured('blue'), { path: 'img/a.jpg' });
    expect(await on(host, '/img/a.jpg?w=50')).toBe(404);
    await admin.patch(`/v1/admin/orgs/${tenant.connection.orgId}`, { hosts: [{ name: host.toUpperCase() }] });
    const give = (name) => admin.patch(`/v1/admin/orgs/${other.connection.orgId}`, { hosts: [{ name }] });
    expect(await give(host)).toMatchObject(refusal(409, /has the host/));
    await give(otherHost);

    expect([await on(`${host}:443`, '/img/a.jpg?w=50'), await on(otherHost, '/img/a.jpg?w=50')]).toEqual([
      'red',
      'blue',
    ]);
    expect(await on(host, `/render/${others.id}`)).toBe(404);
    await tenant.patch(`/v1/assets/${asset.id}`, { requiresSignature: true });
    expect(await on(host, '/img/a.jpg?w=50')).toBe(403);
    expect(await on(host, await sign(tenant, asset, '/img/a.jpg', { w: 50 }))).toBe('red');
  });
});

describe('overwrite', () => {
  it('makes a new version, keeps the old one, and can go back', async () => {
    const png = await solid(100, 80, 'red').png().toBuffer();
    const asset = await tenant.store(png, { name: 'a.png', path: 'a', tags: 'old', metadata: { a: 1 } });
    expect(await colourOf(await media('a?w=50'))).toBe('red');
    const answer = await overwrite(tenant, 'a', await coloured('blue'), {
      name: 'b.jpg',
      tags: 'new',
      metadata: { b: 2 },
    });
    expect(answer).toMatchObject({ status: 200, body: { id: asset.id, version: 2 } });
    expect(await colourOf(await media('a?w=50&v=2'))).toBe('blue');
    expect(await read(asset)).toMatchObject({
      originalName: 'b.jpg',
      tags: ['old', 'new'],
      metadata: { a: 1, b: 2 },
      thumbnailUrl: expect.stringMatching(/&v=2$/),
    });
    const versions = async () => (await tenant.get(`/v1/assets/${asset.id}/versions`)).body.versions;
    expect(await versions()).toEqual([
      { version: 1, size: png.length, mimeType: 'image/png', replacedAt: expect.any(String) },
    ]);

    expect((await tenant.post(`/v1/assets/${asset.id}/versions/1/restore`)).body).toMatchObject({
      version: 3,
      width: 100,
    });
    expect((await tenant.get(`/v1/assets/${asset.id}/download`)).bytes).toEqual(png);
    expect((await versions()).map(({ version }) => version)).toEqual([2, 1]);
    expect((await stack.charges(tenant)).storage_upload).toBe(2);
    expect(await tenant.post(`/v1/assets/${asset.id}/versions/3/restore`)).toMatchObject(
      refusal(404, /no earlier version 3/),
    );

    await stack.query(
      sql`UPDATE asset_version SET replaced_at = now() - interval '31 days' WHERE asset_id = ${asset.id}`,
    );
    await stack.runScheduled('trash.purge');
    await eventually(async () =>
      expect((await stack.storedKeys(tenant)).filter((key) => key.endsWith('/original'))).toHaveLength(1),
    );
    expect([await versions(), (await tenant.get(`/v1/assets/${asset.id}/download`)).bytes]).toEqual([[], png]);
  });

  it('leaves no version behind a deleted asset', async () => {
    const asset = await tenant.store(await jpeg(), { path: 'a' });
    await overwrite(tenant, 'a', await jpeg());
    await tenant.settled(asset.id);
    await tenant.delete(`/v1/assets/${asset.id}?force=true`);
    await eventually(async () => expect(await stack.storedKeys(tenant)).toEqual([]));
  });

  it('makes no version of the same bytes, and changes nothing for a file that fails', async () => {
    const bytes = await coloured('red');
    expect((await overwrite(tenant, 'a', bytes)).status).toBe(201);
    const asset = await tenant.settled((await assetAt(tenant, 'a')).id);
    expect((await overwrite(tenant, 'a', bytes, { tags: 'again' })).body.version).toBe(1);
    expect(await overwrite(tenant, 'a', eicar, { tags: 'bad' })).toMatchObject(refusal(422, /Malware/));
    expect(await read(asset)).toMatchObject({ version: 1, tags: ['again'], status: 'completed' });
    const uploader = tenant.as((await tenant.post('/v1/keys', { scopes: ['upload'] })).body.apiKey);
    expect(await overwrite(uploader, 'a', await jpeg())).toMatchObject(refusal(403, /"write"/));
    expect(await tenant.send(bytes, { overwrite: true })).toMatchObject(refusal(400, /needs a path/));
  });

  it('keeps every file of several that race for a new path', async () => {
    const answers = await Promise.all([1, 2, 3].map(async () => overwrite(tenant, 'a', await jpeg())));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
    expect((await tenant.get(`/v1/assets/${answers[0].body.id}/versions`)).body.versions).toHaveLength(2);
  });

  it('takes a URL, and a direct upload of any size, once for each Idempotency-Key', async () => {
    const asset = await tenant.store(await coloured('red'), { path: 'a' });
    const blue = await coloured('blue');
    const server = await localServer((_, response) => response.end(blue));
    const fields = { path: 'a', overwrite: true, config: { ...quick, vectorize: false } };
    const byUrl = () =>
      tenant.with({ 'idempotency-key': 'one' }).post('/v1/assets', { ...fields, url: `${server.url}/b.jpg` });
    expect((await byUrl().finally(server.close)).body.version).toBe(2);
    expect(await colourOf(await media('a?w=50'))).toBe('blue');

    for (const [version, padding] of [
      [3, 0],
      [4, 3e6],
    ]) {
      const { body: signed } = await tenant.post('/v1/upload/sign', { filename: 'c.jpg', contentType: 'image/jpeg' });
      await request(signed.uploadUrl, {
        method: 'PUT',
        body: Buffer.concat([await coloured('lime'), Buffer.alloc(padding)]),
      });
      const register = () => tenant.post('/v1/assets', { ...fields, s3Key: signed.key });
      expect((await register()).body).toMatchObject({ id: asset.id, version });
      expect((await register()).body.id).toBe(asset.id);
    }
    expect((await byUrl()).body.version).toBe(2);
    expect((await tenant.get('/v1/assets')).body.data).toMatchObject([{ version: 4 }]);
    expect(await colourOf(await media('a?w=50'))).toBe('lime');
  });

  it('names a download by the type of the file that has replaced another', async () => {
    const asset = await tenant.store(await solid(20, 20).png().toBuffer(), { name: 'a.png' });
    await tenant.replace(asset, await jpeg(), 'b.jpg');
    expect((await tenant.get(`/v1/assets/${asset.id}/download`)).headers.get('content-disposition')).toMatch(
      /filename="?a\.jpg/,
    );
  });
});

describe('a render', () => {
  it('keeps the focal point in each crop that names no position', async () => {
    const asset = await tenant.store(await (await quadrants(400, 200)).png().toBuffer());
    const kept = (...queries) =>
      Array.fromAsync(queries, async (more) => (await tenant.picture(asset, `w=40&h=100&${more}`)).colourAt(0.1, 0.1));
    await tenant.patch(`/v1/assets/${asset.id}`, { focalPoint: { x: 0.9, y: 0.5 } });
    expect(await kept('', 'flop=true', 'pos=center', 'pos=left', 'fp=0,0')).toEqual([
      'green',
      'green',
      'red',
      'red',
      'red',
    ]);
    await tenant.patch(`/v1/assets/${asset.id}`, { focalPoint: { x: 0.1, y: 0.5 } });
    expect(await kept('', 'pos=left&fp=1,0')).toEqual(['red', 'green']);
  });

  it('has its padding and its border inside its size', async () => {
    const asset = await tenant.store(await solid(300, 200, 'red').jpeg().toBuffer());
    const framed = await tenant.picture(asset, 'w=100&h=80&pad=5,10&border=4,blue&bg=yellow&dpr=2&fmt=png');
    expect(framed.size).toBe('200x160');
    const across = [7, 8, 27, 28, 171, 172, 191, 192].map((x) => framed.colourAt(x / 199, 0.5));
    expect(across.join(' ')).toBe('blue yellow yellow red red yellow yellow blue');
    expect([17, 18].map((y) => framed.colourAt(0.5, y / 159))).toEqual(['yellow', 'red']);
    expect((await tenant.picture(asset, 'w=170&pad=10')).size).toBe('170x120');
    expect((await tenant.picture(asset, 'pad=20')).colourAt(0, 0)).toBe('white');
    expect(await tenant.render(asset, 'w=20&pad=10')).toMatchObject(refusal(400, /leave nothing of a width of 20/));
  });

  it('is sharpened by as much as it asks', async () => {
    const asset = await tenant.store(await (await quadrants(100, 100)).png().toBuffer());
    const edges = await Array.fromAsync([0, 30, 100], async (sharpen) => {
      const { at } = await tenant.picture(asset, { gray: true, blur: 1, sharpen });
      return at(51 / 99, 0.25)[0] - at(48 / 99, 0.25)[0];
    });
    expect(edges[0] + 2 < edges[1] && edges[1] + 2 < edges[2]).toBe(true);
  });

  it("is of its default where the asset is missing, under the default's own rules", async () => {
    const standIn = await tenant.store(await coloured('blue'), { path: 'none.jpg' });
    const hidden = await tenant.store(await coloured('lime'), { path: 'hidden.jpg', requiresSignature: true });
    const answer = await media('shoes/a?w=50&default=none.jpg');
    expect([await colourOf(answer), (await decode(answer.bytes)).width]).toEqual(['blue', 50]);
    expect(answer.headers.get('cache-control')).toBe('public, max-age=60');
    expect(await colourOf(await tenant.render({ id: randomUUID() }, { default: standIn.id }))).toBe('blue');
    expect(await colourOf(await follow(await tenant.get(`/v1/assets/${randomUUID()}/render?default=none.jpg`)))).toBe(
      'blue',
    );
    await tenant.post('/v1/transformations', { name: 'card', alias: 'card', commands: { default: 'none.jpg' } });
    expect(await colourOf(await media('shoes/a?t=card'))).toBe('blue');

    for (const name of [hidden.id, hidden.path]) expect((await media(`shoes/a?default=${name}`)).status).toBe(403);
    expect((await media('hidden.jpg?default=none.jpg')).status).toBe(403);
    expect((await (await mediaOf(await stack.tenant()))(`a?default=${standIn.id}`)).status).toBe(404);
    await tenant.store(await coloured('red'), { path: 'shoes/a' });
    expect(await colourOf(await media('shoes/a?w=50&default=none.jpg'))).toBe('red');
  });

  it('holds only a name, a width and a format, where the organization says so of unsigned URLs', async () => {
    const asset = await tenant.store(await jpeg(), { path: 'a' });
    await tenant.post('/v1/transformations', { name: 'card', alias: 'card', commands: { txt: 'Ours' } });
    expect((await media('a?t=card&txt=Theirs')).status).toBe(200);
    await tenant.patch('/v1/account/settings', { unsignedTransformations: 'named' });
    expect(await media('a?t=card&txt=Theirs')).toMatchObject({
      status: 403,
      body: { message: expect.stringContaining('holds txt') },
    });
    expect((await tenant.render(asset, 'height=20')).status).toBe(403);
    expect((await media('a?t=card&width=40&dpr=2&fmt=webp&v=1&utm_source=mail')).status).toBe(200);
    expect((await request(await tenant.signed(asset, { txt: 'Signed' }))).status).toBe(200);
    expect((await follow(await tenant.get(`/v1/assets/${asset.id}/render?txt=Key`))).status).toBe(200);
  });
});
