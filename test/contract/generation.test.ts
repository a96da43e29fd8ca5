import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { sql } from '#platform';
import { Client, follow, refusal, request } from '../support/client.js';
import { openStream } from '../support/event-stream.js';
import { eventually, jobSeconds } from '../support/eventually.js';
import { startImageProvider } from '../support/image-provider.js';
import { decode, difference, noise, quadrants, solid, unique } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const provider = await startImageProvider(stack.settings.generationUrl, stack.settings.generationKey);
let tenant, asset, original;

const store = async (image) => tenant.store(unique(await image.png().toBuffer()));
const authorized = (parameters, of = asset) =>
  tenant.get(`/v1/assets/${of.id}/render?${new URLSearchParams(parameters)}`);
async function edited(parameters, of = asset) {
  const { status, body, bytes } = await follow(await authorized(parameters, of));
  expect({ status, body }).toEqual({ status: 200 });
  return decode(bytes);
}
const paid = async () =>
  (
    await stack.query(
      sql`SELECT micro_dollars FROM usage_entry WHERE tenant_id = ${tenant.connection.orgId} AND type = 'mimi_job' ORDER BY id`,
    )
  ).map(({ microDollars }) => microDollars / 1e6);
const cap = (dollars) =>
  stack.query(sql`UPDATE tenant SET cap = ${dollars * 1e6} WHERE id = ${tenant.connection.orgId}`);
/** The box around the pixels that are not exactly the original's. */
function changedArea({ data, width }, before = original) {
  const changed = [];
  for (let at = 0; at < data.length; at += 4)
    if (data.readUInt32BE(at) !== before.data.readUInt32BE(at)) changed.push(at / 4);
  const span = (values) => [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b)) + 1];
  return { x: span(changed.map((at) => at % width)), y: span(changed.map((at) => Math.floor(at / width))) };
}

beforeEach(async () => {
  Object.assign(provider, { calls: [], behave: undefined, likeLocalAi: false });
  tenant = await stack.tenant();
  asset = await store(await quadrants(600, 400));
  original = await tenant.picture(asset);
});
afterAll(() => provider.close());

describe('generating', () => {
  it('is done and charged once for an Idempotency-Key', async () => {
    const generate = (prompt) =>
      tenant.with({ 'idempotency-key': 'one' }).post('/v1/assets/generate', { prompt, quality: 'lite' });
    const answers = [...(await Promise.all([generate('A quilt'), generate('A quilt')])), await generate('A quilt')];
    expect(answers.map(({ body }) => body.cost).sort()).toEqual(['$0.0000', '$0.0000', '$0.0600']);
    expect([new Set(answers.map(({ body }) => body.assetId)).size, provider.calls.length, await paid()]).toEqual([
      1,
      1,
      [0.06],
    ]);
    expect((await generate('A rug')).status).toBe(422);
  });

  it('is a tool of MCP', async () => {
    const params = { name: 'generate_asset', arguments: { prompt: 'A quilt', quality: 'lite' } };
    const agent = tenant.with({ accept: 'application/json, text/event-stream' });
    const { bytes } = await agent.post('/v1/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params });
    const [{ id }] = (await tenant.get('/v1/assets')).body.data;
    expect([bytes.toString(), await paid()]).toEqual([expect.stringContaining(id), [0.06]]);
  });
  it('makes a normal asset of the exact shape, announces it and charges its tier', async () => {
    const user = tenant.with({ 'x-external-user-id': 'ada' });
    const stream = await openStream(user);
    const made = await user.post('/v1/assets/generate', {
      prompt: 'four <lora:x> squares',
      aspect_ratio: '16:9',
      quality: 'lite',
      tags: ['art'],
    });
    expect(made).toMatchObject({ status: 201, body: { cost: '$0.0600' } });
    expect(provider.calls).toEqual([{ model: 'small', prompt: 'four ‹lora:x› squares', size: '1536x1024', n: 1 }]);
    const picture = await decode((await request(made.body.url)).bytes);
    expect([picture.size, picture.corners()]).toEqual(['1024x576', 'red green blue yellow']);
    expect((await tenant.get(`/v1/jobs/${made.body.jobId}`)).body).toMatchObject({
      status: 'completed',
      result: { assetId: made.body.assetId },
    });
    await eventually(
      () =>
        expect(stream.events).toMatchObject([
          {
            event: 'asset.processed',
            data: { assetId: made.body.assetId, status: 'completed', userId: 'ada', tags: ['art'] },
          },
        ]),
      jobSeconds(),
    );
    stream.close();
  });

  it('lets through only what fits a cap, before the provider is called', async () => {
    await cap(0.321 + 0.002);
    const answers = await Promise.all(
      Array.from({ length: 6 }, () => tenant.post('/v1/assets/generate', { prompt: 'a', aspect_ratio: '4:5' })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, 402, 402, 402, 402]);
    expect([provider.calls.length, await paid()]).toEqual([2, [0.16, 0.16]]);
    const made = answers.flatMap(({ body }) => body.assetId ?? []);
    expect(await Promise.all(made.map((id) => tenant.settled(id)))).toMatchObject(
      Array(2).fill({ status: 'completed', width: 1640, height: 2050 }),
    );
    expect(await authorized({ mimi: 'a hat' })).toMatchObject(refusal(402, /cap/));
    expect(await request(await tenant.signed(asset, { mimi: 'a hat' }))).toMatchObject(refusal(402, /^[^$]*$/));
  });

  it.each([
    [
      'a refusal',
      () => ({ status: 400, body: { error: { code: 'moderation_blocked', message: 'not safe' } } }),
      400,
      /declined the request: not safe/,
    ],
    [
      'a failure',
      () => ({ status: 500, body: { error: 'out of memory' }, headers: { 'retry-after': '0' } }),
      502,
      /answered 500: out of memory/,
    ],
    [
      'a wrong key',
      () => ({ status: 401, body: { error: { message: 'sk-12…' } } }),
      502,
      /not accept SAFELIGHT_GENERATION_KEY$/,
    ],
    ['no picture', () => ({ status: 200, body: { data: [{ b64_json: 'AAAA' }] } }), 502, /no usable picture/],
    ['silence', () => sleep(9000, undefined, { ref: false }), 502, /within the limit of 8 s/],
  ])('explains %s, and charges and holds nothing', async (_, behave, status, message) => {
    await cap(1);
    provider.behave = behave;
    const answers = await Promise.all([
      tenant.post('/v1/assets/generate', { prompt: 'a' }),
      authorized({ mimi: 'a', upscale: '2k' }).then(follow),
    ]);
    expect(answers).toMatchObject([refusal(status, message), refusal(status, message)]);
    expect([
      await paid(),
      await stack.query(sql`SELECT FROM usage_hold WHERE tenant_id = ${tenant.connection.orgId}`),
    ]).toEqual([[], []]);
  });
});

describe('an edit', () => {
  it('is made and charged once, whatever the size, the format or the crowd', async () => {
    const pictures = await Promise.all(
      Array.from({ length: 10 }, (_, index) => edited({ mimi: 'snow', mimi_mode: 'lite', w: 100 + index })),
    );
    expect(pictures.map((picture) => picture.colourAt(0.1, 0.1))).toEqual(Array(10).fill('white'));
    expect(await edited({ mimi_mode: 'lite', mimi: 'snow', fmt: 'webp' })).toMatchObject({
      size: '1024x683',
      format: 'webp',
    });
    expect([provider.calls.length, provider.calls[0].image.corners(), await paid()]).toEqual([
      1,
      'red green blue yellow',
      [0.06],
    ]);

    await tenant.delete(`/v1/assets/${asset.id}?force=true`);
    await eventually(async () => expect(await stack.storedKeys(tenant)).toEqual([]));
  });

  it('waits out a rate limit, and is tried afresh after a failure', async () => {
    provider.behave = () =>
      [
        { status: 400, body: {} },
        { status: 429, body: {}, headers: { 'retry-after': '1' } },
      ][provider.calls.length - 1];
    expect((await follow(await authorized({ mimi: 'snow' }))).status).toBe(502);
    expect((await edited({ mimi: 'snow' })).size).toBe('2048x1365');
    expect([provider.calls.length, await paid()]).toEqual([3, [0.16]]);
  });

  it.each([false, true])('changes no pixel outside its mask (as LocalAI: %s)', async (likeLocalAi) => {
    provider.likeLocalAi = likeLocalAi;
    const picture = await edited({ gen_rem: 'true', gen_mask: '40,60,120,80' });
    expect([changedArea(picture), picture.colourAt(100 / 600, 100 / 400)]).toEqual([
      { x: [40, 160], y: [60, 140] },
      'white',
    ]);
    // OpenAI reads the alpha, and the others the brightness.
    const { mask } = provider.calls[0];
    expect([mask.at(0.13, 0.25), mask.at(0.9, 0.9)]).toEqual([
      [255, 255, 255, 0],
      [0, 0, 0, 255],
    ]);
  });

  it('takes a mask asset, white or transparent, in the coordinates of the source', async () => {
    const right = { input: await solid(30, 40, 'white').png().toBuffer(), left: 30, top: 0 };
    for (const mask of [
      solid(60, 40, 'black').composite([right]),
      solid(60, 40, '#ffffffff').composite([{ ...right, blend: 'dest-out' }]),
    ]) {
      const picture = await edited({ mimi: 'snow', gen_mask: (await store(mask)).id, crop: '200,0,400,400' });
      expect([picture.size, picture.corners(), picture.colourAt(0.3, 0.1)]).toEqual([
        '400x400',
        'red white blue white',
        'white',
      ]);
    }
    const foreign = await (await stack.tenant()).store(await solid(8, 8).png().toBuffer());
    expect((await authorized({ mimi: 'snow', gen_mask: foreign.id })).status).toBe(404);
  });

  it('keeps the detail of what gen_rem has left alone', async () => {
    const grainy = await store(noise(900, 600).linear(0.2, 60));
    const patch = { input: await solid(200, 200, 'white').png().toBuffer(), left: 100, top: 100 };
    provider.behave = ({ image: { data, width, height } }) =>
      sharp(data, { raw: { width, height, channels: 4 } }).composite([patch]);
    const picture = await edited({ gen_rem: 'the bin' }, grainy);
    expect([picture.colourAt(0.13, 0.2), provider.calls[0].prompt]).toEqual([
      'white',
      expect.stringContaining('the bin'),
    ]);
    expect(changedArea(picture, await tenant.picture(grainy)).x[1]).toBeLessThan(220);
  });

  it('extends the picture around its own pixels, once for each shape', async () => {
    const square = await edited({ gen_fill: 'true', ar: '1:1' });
    expect([square.size, square.corners()]).toEqual(['600x600', 'white white white white']);
    expect(square.data.subarray(100 * 600 * 4, 500 * 600 * 4).equals(original.data)).toBe(true);
    expect((await edited({ gen_fill: 'true', w: 50, h: 50 })).size).toBe('50x50');
    expect((await edited({ gen_fill: 'true', w: 300, h: 200 })).corners()).toBe('red green blue yellow');
    expect([provider.calls.length, await paid()]).toEqual([1, [0.16]]);
  });

  it('keeps the subject in front of a new background', async () => {
    const ball =
      '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><rect width="600" height="400" fill="#9ab"/><circle cx="300" cy="200" r="120" fill="red"/></svg>';
    const picture = await edited({ mimi_bg: 'snow' }, await store(sharp(Buffer.from(ball))));
    expect([picture.size, picture.corners(), picture.colourAt(0.5, 0.5)]).toEqual([
      '600x400',
      'white white white white',
      'red',
    ]);
  });

  it("upscales with the model's detail and the original's tones, and never by resampling alone", async () => {
    const grey = await store(solid(600, 400, '#808080'));
    provider.behave = () => noise(1536, 1024).linear(0.25, 200);
    const picture = await edited({ upscale: '2k' }, grey);
    expect([picture.size, provider.calls.length, await paid()]).toEqual(['2048x1365', 4, [0.16]]);
    expect(difference(picture, await decode(await solid(2048, 1365, '#808080').png().toBuffer()))).toBeGreaterThan(5);
    expect((await edited({ upscale: '2k', w: 8 }, grey)).at(0.5, 0.5)[0] / 128).toBeCloseTo(1, 1);
    provider.behave = () => solid(300, 200);
    expect(await follow(await authorized({ upscale: '2k' }))).toMatchObject(refusal(502, /cannot upscale/));
  });

  it('shares the steps that two chains begin with', async () => {
    const first = { gen_rem: 'true', gen_mask: '0,0,300,200', mimi_mode: 'lite', gen_fill: 'true' };
    const [wide, tall] = await Promise.all([edited({ ...first, ar: '2:1' }), edited({ ...first, ar: '1:1' })]);
    expect([wide.colourAt(0.3, 0.3), wide.colourAt(0.7, 0.3), tall.size, await paid()]).toEqual([
      'white',
      'green',
      '600x600',
      [0.06, 0.06, 0.06],
    ]);
  });

  it.each([
    [{ gen_fill: 'true' }, /gen_fill needs w, h or ar/],
    [{ gen_mask: '0,0,9,9' }, /gen_mask confines/],
    [{ gen_rem: 'true' }, /must describe the object/],
    [{ upscale: '8k' }, /^upscale must be one of/],
  ])('refuses %j', async (parameters, message) =>
    expect(await authorized(parameters)).toMatchObject(refusal(400, message)),
  );
});

it('does no work without authorization, at the API or the edge, even through t=', async () => {
  await tenant.post('/v1/transformations', { name: 'a', alias: 'a', commands: { upscale: '2k' } });
  const { baseUrl, cdnUrl } = tenant.connection;
  for (const query of [
    'mimi=a',
    'mimi_bg=a',
    'gen_rem=a',
    'gen_fill=true',
    'gen_mask=a',
    'upscale=4k',
    't=a',
    'mimi=a&async=true&sig=0123456789abcdef',
  ])
    for (const route of [`${baseUrl}/v1/assets/${asset.id}/render`, `${cdnUrl}/render/${asset.id}`])
      expect([query, (await request(`${route}?${query}`)).status]).toEqual([query, 401]);
  expect(provider.calls).toEqual([]);
});

it('answers async=true with a job that its signed URL, or its tenant, can follow', async () => {
  const { promise: held, resolve: release } = Promise.withResolvers();
  provider.behave = () => held;
  const parameters = { mimi: 'snow', mimi_mode: 'lite', w: 90, async: 'true' };
  const [{ status, body: job }, atEdge] = [
    await authorized(parameters),
    await request(await tenant.signed(asset, parameters)),
  ];
  expect([status, atEdge.status]).toEqual([202, 202]);
  await eventually(() => expect(provider.calls).toHaveLength(1));
  expect((await request(job.statusUrl)).body).toEqual({ id: job.jobId, status: 'active' });
  release();
  const url = await eventually(async () => new URL((await request(atEdge.body.statusUrl)).body.url).href);
  expect((await decode((await request(url)).bytes)).size).toBe('90x60');
  expect((await tenant.get(`/v1/jobs/${job.jobId}`)).body).toMatchObject({
    type: 'generative_edit',
    status: 'completed',
  });
  expect((await request(job.statusUrl.split('?')[0])).status).toBe(404);

  provider.behave = () => ({ status: 400, body: { error: 'too dark' } });
  const { statusUrl } = (await authorized({ ...parameters, mimi: 'rain' })).body;
  await eventually(async () =>
    expect((await request(statusUrl)).body).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('too dark'),
    }),
  );
});

it('names the missing setting where there is no provider, and still serves what is stored', async () => {
  await edited({ mimi: 'snow', mimi_mode: 'lite', w: 10 });
  const replica = await stack.replica('api', { SAFELIGHT_GENERATION_URL: '' });
  try {
    tenant = new Client({ ...tenant.connection, baseUrl: replica.url });
    const missing = refusal(503, /SAFELIGHT_GENERATION_URL/);
    expect([
      await tenant.post('/v1/assets/generate', { prompt: 'a' }),
      await authorized({ mimi: 'rain' }),
    ]).toMatchObject([missing, missing]);
    expect((await edited({ mimi: 'snow', mimi_mode: 'lite', w: 20 })).width).toBe(20);
  } finally {
    await replica.stop();
  }
});
