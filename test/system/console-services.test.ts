import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { openBrowser, openFirefox } from '../support/browser.js';
import { selfSigned } from '../support/certificate.js';
import { connectionsIn, tracingConnections } from '../support/connections.js';
import { openConsole } from '../support/console.js';
import { eventually } from '../support/eventually.js';
import { startImageProvider } from '../support/image-provider.js';
import { localServer } from '../support/local-server.js';
import { makeMedia, makePdf } from '../support/media.js';
import { lighthouse, solid } from '../support/pictures.js';
import { Stack } from '../support/stack.js';
import { sharedEnvironment } from '../support/start-shared-stack.js';

// The third parties that a deployment is told of: a CDN, a tile server, an image provider and a certificate authority.
const stack = new Stack();
const [purged, tile] = [[], await solid(256, 256).png().toBuffer()];
const thirdParty = await localServer(async (request, response) => {
  if (request.method === 'POST') purged.push(...JSON.parse(await text(request)).tags);
  response.end(tile);
});
const trace = stack.data.path('../connections.log');
const browser = await openBrowser();
let certificate, provider, tenant, user;

beforeAll(async () => {
  certificate = await selfSigned(stack.data.path('..'));
  const [roots, known = ''] = [stack.data.path('../roots.pem'), process.env.NODE_EXTRA_CA_CERTS];
  writeFileSync(roots, certificate.cert + (existsSync(known) ? readFileSync(known, 'utf8') : ''));
  const env = {
    ...(await sharedEnvironment()),
    NODE_EXTRA_CA_CERTS: roots,
    SAFELIGHT_PURGE_URL: thirdParty.url,
    SAFELIGHT_MAP_TILE_URL: `${thirdParty.url}/{z}/{x}/{y}.png`,
    SAFELIGHT_MAP_ATTRIBUTION: 'Our own tiles',
  };
  await stack.start({ env, under: tracingConnections(trace) });
  provider = await startImageProvider(env.SAFELIGHT_GENERATION_URL, env.SAFELIGHT_GENERATION_KEY);
  tenant = await stack.tenant();
  user = await openConsole(browser, tenant);
});
afterEach(() => expect(user.problems).toEqual([]));
afterAll(() => Promise.all([browser.close(), thirdParty.close(), provider?.close(), stack.destroy()]));

it('makes a generative edit and a cutout in the Playground, each at a press', async () => {
  const asset = await tenant.store(await lighthouse());
  for (const [query, type] of [
    ['mimi=snow', 'webp'],
    ['bg_rem=true', 'png'],
  ]) {
    await user.visit(`playground/${asset.id}?w=200&fmt=${type}&${query}`);
    await user.press('Generate (charged)');
    await user.page.getByText(new RegExp(`^200 × \\d+ · image/${type}`)).waitFor({ timeout: 200_000 });
  }
  expect(await stack.charges(tenant)).toMatchObject({ mimi_job: 1, background_removal: 1 });
});

it('opens no connection that its settings do not name, in an ingest with every model', async () => {
  const config = { auto_tag: true, auto_summarize: true, content_moderation: true };
  const letter = 'The harbour was dredged in May. Ships of any size can now reach the quay. '.repeat(12);
  const files = [
    await solid(300, 200).jpeg().toBuffer(),
    await makeMedia('-f lavfi -i sine=d=1', 'wav'),
    makePdf([letter]),
    Buffer.from(letter),
  ];
  const assets = await Promise.all(files.map((bytes) => tenant.upload(bytes, { config })));
  await tenant.find('a harbour', { mode: 'ai' });
  const done = assets.flatMap(({ stages }) => Object.keys(stages).filter((name) => stages[name].status === 'done'));
  // The first test has run the cutout's model.
  expect(done).toEqual(
    expect.arrayContaining(['moderate', 'embed', 'faces', 'ocr', 'transcribe', 'summarize', 'passages']),
  );

  const { databaseUrl, valkeyUrl, s3Url, baseUrl, cdnUrl, generationUrl, purgeUrl } = stack.settings;
  const named = [databaseUrl, valkeyUrl, s3Url, baseUrl, cdnUrl, generationUrl, purgeUrl].map(
    (url) => new URL(url).host,
  );
  const probes = Object.values(stack.data.read('ports.json')).map((port) => `127.0.0.1:${port}`);
  const opened = connectionsIn(trace);
  expect([opened.has(named[0]), [...opened.difference(new Set([...named, ...probes]))]]).toEqual([true, []]);
});

it('tells a receiver over HTTPS, and purges the CDN, when a file is trashed', async () => {
  const receiver = createServer(certificate, (_, response) => response.end('heard over TLS')).listen(0, '127.0.0.1');
  await once(receiver, 'listening');
  const [asset, url] = [await tenant.store(await lighthouse()), `https://localhost:${receiver.address().port}/`];
  await user.visit('webhooks');
  await user.page.getByLabel('URL').fill(url);
  await user.page.getByLabel('asset.trashed').check();
  await user.press('Add webhook');
  await user.shows('Keep this now');
  await user.visit(`assets/${asset.id}`);
  await user.press('Move to trash');
  await eventually(() => expect(purged).toContain(`asset-${asset.id}`));
  await user.follow('Webhooks');
  await user.follow(url);
  await user.page.getByText('delivered').click();
  await user.shows('heard over TLS').finally(() => receiver.close());
});

it("draws the deployment's tiles on the map", async () => {
  await user.visit('map?lat=51.5&lon=-0.1&zoom=10');
  await user.shows('Our own tiles');
  const london = user.page.locator('img[src$="/10/511/340.png"]');
  await eventually(async () => expect(await london.evaluate(({ naturalWidth }) => naturalWidth)).toBe(256));
});

it('uploads, finds, shows and maps a picture in Firefox', async () => {
  const firefox = await openFirefox();
  try {
    const [page, problems, path] = [await firefox.newPage(), [], stack.data.path('../coast.png')];
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => problems.push(error));
    const shows = (words) => page.waitForSelector(`::-p-text(${words})`);
    await page.setViewport({ width: 1360, height: 860 });
    await page.goto(`${stack.connection.baseUrl}/console/#key=${stack.connection.apiKey}`);
    await shows('No files yet');
    writeFileSync(path, await lighthouse());
    await (await page.$('.heading input[type=file]')).uploadFile(path);
    await shows('1 file uploaded');
    await page.locator('main img.loaded').click();
    await (await page.waitForSelector('[name=title]')).type('The cape\n');
    await page.waitForSelector('h1::-p-text(The cape)');
    await page.locator('nav a::-p-text(Map)').click();
    await page.waitForSelector('.map path[d]');
    await page.locator('nav a::-p-text(Library)').click();
    await (await page.waitForSelector('[aria-label="Search by"]')).select('words');
    await page.waitForFunction('location.hash.includes("words")');
    await page.type('[type=search]', 'harbour\n');
    await shows('Nothing matches');
    expect(problems).toEqual([]);
  } finally {
    await firefox.close();
  }
});
