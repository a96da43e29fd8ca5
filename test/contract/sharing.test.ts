import { randomBytes } from 'node:crypto';
import { quick, refusal, request } from '../support/client.js';
import { localServer } from '../support/local-server.js';
import { jpeg } from '../support/pictures.js';
import { describeWithSamples, sample } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const config = { ...quick, vectorize: false };
let tenant, ann, bob;
beforeEach(async () => {
  tenant = await stack.tenant();
  [ann, bob] = ['ann', 'bob'].map((userId) => tenant.with({ 'x-external-user-id': userId }));
});

it("gives each owner an asset on one file, which outlives the other's", async () => {
  const bytes = await jpeg();
  const anns = await ann.upload(bytes, { tags: 'anns' });
  const { status, body } = await bob.send(bytes, { tags: 'bobs' });
  expect([status, body]).toMatchObject([200, { message: 'Asset already exists (Deduplicated)', cost: '$0.0000' }]);
  expect(await bob.settled(body.id)).toMatchObject({
    status: 'completed',
    userId: 'bob',
    tags: ['bobs'],
    thumbhash: anns.thumbhash,
  });
  await ann.delete(`/v1/assets/${anns.id}?force=true`);
  await stack.idle(tenant);
  expect((await tenant.get('/v1/assets?userId=bob')).body.data).toMatchObject([{ id: body.id }]);
  expect([(await bob.get(`/v1/assets/${body.id}/download`)).bytes, (await bob.render(body, 'w=9')).status]).toEqual([
    bytes,
    200,
  ]);
  expect(await stack.charges(tenant)).toMatchObject({ storage_upload: 1, ai_analysis: 1 });
});

it('takes `deduplicate` in a form, and warns of what an existing asset did not get, beside its other warnings', async () => {
  const bytes = await jpeg();
  const first = await ann.store(bytes);
  expect((await ann.send(bytes, { config, tags: 'late', colour: 'red' })).body).toMatchObject({
    id: first.id,
    warnings: [expect.stringMatching(/^colour: is not known/), expect.stringMatching(/^tags\.late: was not applied/)],
  });
  expect((await ann.store(bytes, { deduplicate: false })).id).not.toBe(first.id);
});

it('does not answer text with the asset that it failed as, or is about to', async () => {
  const text = Buffer.from('Only words');
  const [wrong, right] = [
    await ann.send(text, { name: 'a.jpg', config }),
    await ann.send(text, { name: 'a.txt', config }),
  ];
  expect([(await ann.settled(wrong.body.id)).status, (await ann.settled(right.body.id)).status]).toEqual([
    'failed',
    'completed',
  ]);
});

describe('a repeated request', () => {
  const presigned = async (body) => {
    const { url, headers, key } = (await ann.get('/v1/assets/presigned?filename=a.jpg&contentType=image/jpeg')).body;
    const put = (bytes) => request(url, { method: 'PUT', headers, body: bytes });
    await put(body);
    return { put, register: (client = ann) => client.post('/v1/assets', { s3Key: key, config, deduplicate: false }) };
  };

  it.each([
    ['small', 0],
    ['large', 3e6],
  ])('registers a %s s3Key once, at the same moment or later', async (_, size) => {
    const { register, put } = await presigned(Buffer.concat([await jpeg(), randomBytes(size)]));
    const answers = await Promise.all([register(), register(), register()]);
    await stack.idle(tenant);
    answers.push(await register());
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 201]);
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
    await put(await jpeg());
    expect((await register()).status).toBe(201);
  });

  it('with an Idempotency-Key gets the first answer for free, and another request with that key is refused', async () => {
    const [bytes, { register }] = [await jpeg(), await presigned(await jpeg())];
    const requests = {
      form: (client, other) => client.send(other ? Buffer.from('other') : bytes, { config, deduplicate: false }),
      url: (client, other) =>
        client.post('/v1/assets', { url: `${tenant.connection.baseUrl}/healthz`, config, tags: [`${other}`] }),
      s3Key: (client, other) => (other ? client.post('/v1/assets', { s3Key: 'other' }) : register(client)),
      sign: (client, other) => client.post('/v1/upload/sign', { filename: `${other}`, contentType: 'image/png' }),
    };
    for (const [key, send] of Object.entries(requests)) {
      const client = ann.with({ 'idempotency-key': key });
      const { status, body } = await send(client, false);
      expect(await send(client, false)).toMatchObject({ status, body: { ...body, cost: '$0.0000' } });
      expect(await send(client, true)).toMatchObject(refusal(422, /Idempotency-Key/));
    }
    expect((await tenant.get('/v1/assets')).body.pagination.total).toBe(4);
  });
});

describeWithSamples('a name that an end user gives a face', () => {
  it("does not come with the same bytes to another user's asset", async () => {
    const [bytes, analysed] = [sample('faces/person-e-astronaut.png'), { ...config, auto_tag: true }];
    const { ai } = await ann.upload(bytes, { config: analysed });
    await (await tenant.user('ann')).call('PUT', `/v1/rekognition/faces/${ai.faces[0].faceId}`, { name: 'Grandpa' });
    const origin = await localServer((_, response) => response.end(bytes));
    const { id } = (await bob.post('/v1/assets', { url: origin.url, config: analysed })).body;
    await stack.idle(tenant).finally(origin.close);
    const token = await tenant.user('bob');
    expect([
      (await token.get(`/v1/assets/${id}`)).body.ai.faces,
      (await token.get('/v1/people')).body.people,
    ]).toMatchObject([[{ name: null }], [{ name: null }]]);
  });
});
