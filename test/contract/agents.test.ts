import { randomUUID } from 'node:crypto';
import { SendMessageRequest } from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Client, request } from '../support/client.js';
import { decode, jpeg, lighthouse } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const { baseUrl } = stack.connection;
let tenant, bobs;
beforeEach(async () => {
  tenant = await stack.tenant();
  bobs = await tenant.with({ 'x-external-user-id': 'bob' }).upload(await lighthouse(), { tags: ['private'] });
});
const headers = () => ({ authorization: `Bearer ${tenant.connection.apiKey}`, 'x-external-user-id': 'ann' });
const config = { auto_tag: false, auto_summarize: false };
const widthAt = async (url) => (await decode((await request(url)).bytes)).width;

describe('an MCP client', () => {
  let client;
  beforeEach(async () => {
    client = new McpClient({ name: 'test', version: '1' });
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${baseUrl}/v1/mcp`), { requestInit: { headers: headers() } }),
    );
  });
  afterEach(() => client.close());
  const call = async (name, input) => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    return isError ? { error: content[0].text } : { ...JSON.parse(content[0].text), image: content[1] };
  };
  const upload = async (bytes) =>
    tenant.settled(
      (await call('upload_asset', { filename: 'a.png', contentBase64: bytes.toString('base64'), config })).id,
    );

  it('uploads, searches, looks, renders and organizes', async () => {
    const { tools } = await client.listTools();
    expect(tools).toHaveLength(15);
    expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual([
      'search_assets',
      'get_asset',
      'list_recent_assets',
      'get_rendered_asset_url',
    ]);
    const [{ id: assetId, userId }, other] = [await upload(await lighthouse()), await upload(await jpeg())];
    expect([userId, await call('search_assets', { query: 'a lighthouse' })]).toMatchObject([
      'ann',
      { total: 1, results: [{ id: assetId }] },
    ]);
    const { image } = await call('get_asset', { assetId, thumbnail: true });
    expect((await decode(Buffer.from(image.data, 'base64'))).width).toBe(512);
    await tenant.patch(`/v1/assets/${assetId}`, { requiresSignature: true });
    expect(await widthAt((await call('get_rendered_asset_url', { assetId, params: { w: 77 } })).url)).toBe(77);
    expect((await call('get_rendered_asset_url', { assetId, params: { blur: 0 } })).error).toMatch(/^blur must/);

    await call('update_asset', { assetId, title: 'Coast', tags: ['sea'] });
    expect((await call('list_recent_assets', { tag: 'sea' })).assets).toMatchObject([{ title: 'Coast' }]);
    expect((await call('create_dam_group', { name: 'Trip', assetIds: [assetId] })).assetIds).toEqual([assetId]);
    expect(
      await call('link_assets', { sourceAssetId: assetId, targetAssetId: other.id, relationshipType: 'REPLACES' }),
    ).toMatchObject({ targetAssetId: other.id });
    expect(await call('delete_asset', { assetId })).toMatchObject({ trashed: true });
  });

  it("cannot reach another end user's asset by any tool, or by sending its bytes", async () => {
    const copy = await upload((await tenant.get(`/v1/assets/${bobs.id}/download`)).bytes);
    expect([copy.id === bobs.id, copy.tags, copy.userId]).toEqual([false, [], 'ann']);
    const reaching = (await client.listTools()).tools.filter(({ inputSchema }) =>
      /assetIds?"/i.test(JSON.stringify(inputSchema)),
    );
    expect(reaching).toHaveLength(9);
    const input = {
      assetId: bobs.id,
      assetIds: [bobs.id],
      sourceAssetId: copy.id,
      targetAssetId: bobs.id,
      name: 'a',
      relationshipType: 'a',
      action: 'reject',
    };
    for (const { name } of reaching)
      expect([name, await call(name, input)]).toEqual([name, { error: 'Asset not found' }]);
    expect(await call('get_rendered_asset_url', { assetId: copy.id, params: { wm: bobs.id } })).toEqual({
      error: expect.stringContaining('was not found'),
    });
    expect([
      (await call('list_recent_assets', {})).total,
      (await call('search_assets', { query: 'private', mode: 'standard' })).total,
    ]).toEqual([1, 0]);
  });
});

it('allows a credential 120 MCP requests a minute, over all replicas', async () => {
  const api = await stack.replica('api');
  const replicas = [baseUrl, api.url].map(
    (url) => new Client({ ...tenant.connection, baseUrl: url }, { accept: 'application/json, text/event-stream' }),
  );
  const answers = await Promise.all(
    Array.from({ length: 124 }, (_, id) => replicas[id % 2].post('/v1/mcp', { jsonrpc: '2.0', id, method: 'ping' })),
  ).finally(api.stop);
  const refused = answers.filter(({ status }) => status === 429);
  expect([refused.length, answers.filter(({ body }) => body.result && !body.cost).length]).toEqual([4, 120]);
  expect(['limit', 'remaining', 'reset'].map((name) => refused[0].headers.get(`x-ratelimit-${name}`))).toEqual([
    '120',
    '0',
    expect.stringMatching(/^\d+$/),
  ]);
});

it("lets an A2A client upload, search and render, and not reach another end user's asset", async () => {
  const fetchImpl = (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...headers() } });
  const client = await new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] }).createFromUrl(
    baseUrl,
  );
  const say = async (part) =>
    (
      await client.sendMessage(
        SendMessageRequest.fromJSON({ message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [part] } }),
      )
    ).parts[0].content.value;

  const { id } = await say({ raw: (await lighthouse()).toString('base64'), filename: 'coast.png' });
  await tenant.settled(id);
  expect(await say({ text: 'a lighthouse' })).toMatchObject({ total: 1, results: [{ id, name: 'coast.png' }] });
  expect(
    await widthAt((await say({ data: { skill: 'get_rendered_asset_url', assetId: id, params: { w: 55 } } })).url),
  ).toBe(55);
  for (const skill of ['get_asset', 'get_rendered_asset_url'])
    expect(await say({ data: { skill, assetId: bobs.id } })).toEqual({ error: 'Asset not found' });
  expect((await say({ data: { skill: 'delete_asset', assetId: id } })).error).toMatch(/^skill must be/);
});
