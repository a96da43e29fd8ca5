import { randomBytes } from 'node:crypto';
import { refusal, request } from '../support/client.js';
import { openStream } from '../support/event-stream.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { makeMedia } from '../support/media.js';
import { jpeg, lighthouse, unique } from '../support/pictures.js';
import { describeWithSamples, sample } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant, ann, ben;
beforeEach(async () => {
  tenant = await stack.tenant();
  [ann, ben] = [await tenant.user('ann'), await tenant.user('ben')];
});

describe("an end user's token", () => {
  it('finds only their own, by list, words, meaning, facets, likeness or duplicates', async () => {
    const picture = await lighthouse();
    const [own] = await Promise.all(
      [ben, ann, ann].map((user) =>
        user.upload(unique(picture), { name: 'coast', tags: user === ann ? 'anns' : 'bens' }),
      ),
    );
    const { body } = await ben.post('/v1/search', { query: 'a lighthouse', mode: 'ai', facets: [{ field: 'tags' }] });
    expect(body).toMatchObject({
      results: [{ id: own.id }],
      pagination: { total: 1 },
      facets: { tags: [{ value: 'bens' }] },
    });
    expect([await ben.find('coast'), await ben.find('', { filters: { userId: 'ann' } })]).toEqual([['coast'], []]);
    expect((await ben.get(`/v1/assets/${own.id}/similar`)).body.total).toBe(0);
    const groupsOf = async (client) =>
      (await client.get('/v1/duplicates')).body.groups.map(({ assets }) => assets.length);
    expect([await groupsOf(tenant), await groupsOf(ann), await groupsOf(ben)]).toEqual([[3], [2], []]);
    const totalOf = async (client) => (await client.get('/v1/assets?userId=ann')).body.pagination.total;
    expect([await totalOf(tenant), await totalOf(ben.with({ 'x-external-user-id': 'ann' }))]).toEqual([2, 0]);
  });

  it("is never answered with another's asset, and hears none of their events", async () => {
    const [bytes, stream] = [await jpeg(), await openStream(ben)];
    const anns = await ann.store(bytes, { tags: 'anns' });
    await ann.patch(`/v1/assets/${anns.id}`, { title: 'mine' });
    const bens = await ben.store(bytes);
    expect(bens).toMatchObject({ userId: 'ben', tags: [], title: null });
    expect(await ben.send(bytes)).toMatchObject({ status: 200, body: { id: bens.id } });
    await eventually(() => expect(stream.events).toHaveLength(2));
    expect(JSON.stringify(stream.events)).not.toContain(anns.id);
    stream.close();
  });

  it("cannot lay another's picture over its own, though the organization can", async () => {
    const [secret, own] = [await ann.store(await jpeg()), await ben.store(await jpeg())];
    const o = Buffer.from(JSON.stringify([{ type: 'image', image: secret.id, assetId: secret.id }])).toString(
      'base64url',
    );
    for (const queryParams of [{ wm: secret.id }, { o }]) {
      const answers = [
        await ben.post(`/v1/assets/${own.id}/sign-delivery`, { urlPath: `/render/${own.id}`, queryParams }),
        await ben.get(`/v1/assets/${own.id}/render?${new URLSearchParams(queryParams)}`),
        await ben.render(own, queryParams, { authorization: `Bearer ${ben.connection.apiKey}` }),
      ];
      expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);
    }
    expect((await ben.get(`/v1/fetch?url=${secret.url}`)).status).toBe(404);
    await tenant.post('/v1/transformations', { name: 'a', alias: 'logo', commands: { wm: secret.id } });
    expect((await request(await ben.signed(own, { t: 'logo' }))).status).toBe(200);
  });

  it('cannot order at upload a render that it could not ask for', async () => {
    const [uploader, secret] = [await tenant.user('ben', { scopes: ['upload'] }), await ann.store(await jpeg())];
    await tenant.post('/v1/transformations', { name: 'a', alias: 'snow', commands: { mimi: 'snow' } });
    const order = async (user, list) =>
      (await user.send(await jpeg(), { config: { vectorize: false, render_on_upload: list } })).status;
    const refused = ['w=9; mimi=snow', 'bg_rem=true', 't=snow'];
    expect(await Promise.all(refused.map((list) => order(uploader, list)))).toEqual([403, 403, 403]);
    expect([await order(uploader, 'w=9'), await order(ben, `wm=${secret.id}`)]).toEqual([201, 404]);

    await tenant.post('/v1/upload/presets', { name: 'marked', config: { render_on_upload: `wm=${secret.id}` } });
    expect(await order(await tenant.user('ben', { scopes: ['upload'], preset: 'marked' }), 'mimi=snow')).toBe(201);
  });

  it("sees no other's asset in its groups and relationships, and cannot register their upload", async () => {
    const [anns, bens] = [await ann.store(await jpeg()), await ben.store(await jpeg())];
    const { body: group } = await ben.post('/v1/dam/groups', { name: 'a' });
    expect((await ben.post(`/v1/dam/groups/${group.id}/assets`, { ids: [anns.id] })).status).toBe(404);
    await tenant.post(`/v1/dam/groups/${group.id}/assets`, { ids: [anns.id, bens.id] });
    await tenant.post('/v1/dam/relationships', {
      sourceAssetId: anns.id,
      targetAssetId: bens.id,
      relationshipType: 'a',
    });
    expect((await ben.get('/v1/dam/groups')).body).toMatchObject([{ assetIds: [bens.id] }]);
    expect((await ben.get(`/v1/dam/${bens.id}/relationships`)).body).toEqual([]);

    const { url, headers, key } = (await ann.get('/v1/assets/presigned?filename=a&contentType=text/plain')).body;
    await request(url, { method: 'PUT', headers, body: 'secret' });
    expect((await ben.post('/v1/assets', { s3Key: key })).status).toBe(403);
  });
});

describeWithSamples('a name that an end user gives a face', () => {
  it.each(['a token', 'the key'])('stays with that user, in photos that came by %s', async (way) => {
    const add = (userId, token, file) =>
      (way === 'a token' ? token : tenant.with({ 'x-external-user-id': userId })).store(
        unique(sample(`faces/person-a-${file}.jpg`)),
        { config: { auto_tag: true } },
      );
    const [portrait] = [await add('ann', ann, '1-portrait'), await add('ben', ben, '2-standing')];
    await ann.call('PUT', `/v1/rekognition/faces/${portrait.ai.faces[0].faceId}`, { name: 'Grandpa' });
    await stack.idle(tenant);
    await ann.patch(`/v1/people/${(await ann.get('/v1/people')).body.people[0].id}`, { name: 'Opa' });
    await add('ben', ben, '3-group-of-four');
    const { people } = (await ben.get('/v1/people')).body;
    const { data: photos } = (await ben.get('/v1/assets')).body;
    // The man whom Ann has named is in both of Ben's photos.
    expect([people[0], photos.map(({ ai }) => ai.faces.map(({ name }) => name))]).toMatchObject([
      { name: null, faceCount: 2 },
      [Array(4).fill(null), [null]],
    ]);
    expect(JSON.stringify([people, photos])).not.toMatch(/Grandpa|Opa/);
    expect((await add('ann', ann, '2-standing')).ai.faces).toMatchObject([{ name: 'Opa' }]);
  });
});

it('matches uploads only within one end user once the organization says so', async () => {
  const [bytes, [first, second]] = [await jpeg(), ['a', 'b'].map((id) => tenant.with({ 'x-external-user-id': id }))];
  await tenant.patch('/v1/account/settings', { deduplicate: 'user' });
  const [one, other] = [await first.store(bytes), await second.store(bytes)];
  expect((await second.send(bytes)).body.id).toBe(other.id);
  await tenant.delete(`/v1/assets/${one.id}?force=true`);
  await stack.idle(tenant);
  expect((await tenant.get(`/v1/assets/${other.id}/download`)).bytes).toEqual(bytes);
});

it('makes an upload private from its first moment, even where a public copy exists', async () => {
  const bytes = await jpeg();
  const open = await tenant.with({ 'x-external-user-id': 'a' }).store(bytes);
  const { body } = await tenant.send(bytes, { requiresSignature: 'true' });
  expect([(await tenant.render(body)).status, (await tenant.render(open)).status]).toEqual([403, 200]);
});

describe('an upload preset', () => {
  const text = Buffer.from('#!/bin/sh\n');
  const stated = {
    types: ['image/'],
    maxBytes: 3e6,
    tags: ['app'],
    metadata: { from: 'app' },
    requiresSignature: true,
  };
  const config = { vectorize: false, auto_tag: false, auto_summarize: false };
  let user;
  beforeEach(async () => {
    await tenant.post('/v1/upload/presets', { name: 'photos', ...stated, config });
    user = await tenant.user('ann', { preset: 'photos', scopes: ['read', 'upload', 'write'] });
  });

  const tus = (client, more) => client.with({ 'tus-resumable': '1.0.0', ...more });
  /** Each sends bytes that claim to be a JPEG, and gives the first answer that is not a success, or else the last. */
  const ways = {
    form: (bytes) => user.send(bytes, { name: 'a.jpg', type: 'image/jpeg', metadata: { from: 'me' } }),
    presigned: async (body) => {
      const { url, headers, key } = (await user.get('/v1/assets/presigned?filename=a.jpg&contentType=image/jpeg')).body;
      const put = await request(url, { method: 'PUT', headers, body });
      return put.status === 200 ? user.post('/v1/assets', { s3Key: key }) : put;
    },
    resumable: async (body) => {
      const metadata = `filename ${btoa('a.jpg')},filetype ${btoa('image/jpeg')}`;
      const begun = await tus(user, { 'upload-length': String(body.length), 'upload-metadata': metadata }).post(
        '/v1/upload/resumable',
      );
      if (begun.status !== 201) return begun;
      const headers = {
        ...tus(user).headers,
        authorization: `Bearer ${user.connection.apiKey}`,
        'upload-offset': '0',
        'content-type': 'application/offset+octet-stream',
      };
      await request(begun.headers.get('location'), { method: 'PATCH', headers, body });
      return user.post('/v1/assets', { s3Key: begun.headers.get('location').split('/').pop() });
    },
  };

  it.each(Object.keys(ways))('is held to by the bytes of a %s upload', async (way) => {
    const large = Buffer.concat([await jpeg(), randomBytes(3e6)]);
    const refused = [await ways[way](text), await ways[way](Buffer.alloc(2.5e6, 'a')), await ways[way](large)];
    expect(refused.map(({ status }) => status)).toEqual([415, 415, 413]);
    for (const bytes of [await jpeg(), large.subarray(0, 2.5e6)]) {
      const asset = await user.settled((await ways[way](bytes)).body.id);
      expect(asset).toMatchObject({
        originalName: 'a.jpg',
        tags: ['app'],
        metadata: { from: 'app' },
        requiresSignature: true,
        stages: { embed: { status: 'skipped' } },
      });
    }
  });

  it('is held to by a URL, a new file, and a later change', async () => {
    const origin = await localServer((_, response) =>
      response.writeHead(200, { 'content-type': 'image/jpeg' }).end(text),
    );
    const fetched = await user
      .settled((await user.post('/v1/assets', { url: `${origin.url}/a.jpg` })).body.id)
      .finally(origin.close);
    expect(fetched).toMatchObject({
      status: 'failed',
      stages: { fetch: { reason: expect.stringContaining('allows only image/') } },
    });
    const asset = await user.upload(await jpeg());
    expect(await user.replace(asset, text)).toMatchObject(refusal(415, /text\/plain/));
    expect((await user.patch(`/v1/assets/${asset.id}`, { requiresSignature: false })).status).toBe(403);
  });

  it('moderates a new file, and makes it private, though the old one came with neither', async () => {
    const asset = await tenant.with({ 'x-external-user-id': 'ann' }).store(await jpeg());
    await tenant.patch('/v1/upload/presets/photos', { config: { ...config, content_moderation: true } });
    expect(await user.replace(asset, await lighthouse())).toMatchObject(refusal(422, /Moderation/));
    expect((await user.replace(asset, await jpeg())).body.requiresSignature).toBe(true);
  });

  it('cannot turn off the moderation that an upload asks for', async () => {
    await tenant.patch('/v1/upload/presets/photos', { config: { ...config, content_moderation: false } });
    expect((await user.upload(await lighthouse(), { config: { content_moderation: true } })).status).toBe(
      'pending_moderation',
    );
  });

  it('of sound alone fails a video that claims to be sound', async () => {
    await tenant.patch('/v1/upload/presets/photos', { types: ['audio/'] });
    const statusOf = async (source) =>
      (await user.upload(await makeMedia(`-f lavfi -i ${source}`, 'webm'), { type: 'audio/webm' })).status;
    expect([await statusOf('sine=d=1'), await statusOf('testsrc=s=32x32:d=1')]).toEqual(['completed', 'failed']);
  });

  it('changes for the tokens that have it, and ends them when it is deleted', async () => {
    expect((await tenant.post('/v1/upload/presets', { name: 'photos' })).status).toBe(409);
    expect((await tenant.patch('/v1/upload/presets/photos', { types: null })).body).toMatchObject({
      maxBytes: 3e6,
      config,
    });
    expect((await user.send(text)).status).toBe(201);
    await tenant.delete('/v1/upload/presets/photos');
    expect((await user.send(text)).status).toBe(401);
  });
});
