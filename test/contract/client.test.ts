import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { nextLoader, Safelight, verifyWebhook } from '#client';
import { freePort } from '#local-stack';
import { openBrowser } from '../support/browser.js';
import { eicar } from '../support/clamd.js';
import { quick, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { decode, lighthouse, solid } from '../support/pictures.js';
import { cleanEnv, sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant, media;
beforeEach(async () => {
  tenant = await stack.tenant();
  media = new Safelight({ ...tenant.connection, userId: 'zoë' });
});

describe('the client', () => {
  it('uploads, waits, searches, and makes URLs that work', async () => {
    const { id } = await media.upload(new Blob([await lighthouse()]), {
      name: 'coast.png',
      tags: ['a,b'],
      config: quick,
    });
    const asset = await media.ready(id);
    expect((await media.search({ query: 'a lighthouse', mode: 'ai', limit: 5 })).results).toMatchObject([
      { id, userId: 'zoë', tags: ['a,b'] },
    ]);
    const sizeAt = async (url) => (await decode((await request(url)).bytes)).size;
    expect(await sizeAt(media.url(asset, { w: 60, h: 20, o: [{ type: 'text', text: 'é?>' }] }))).toBe('60x20');
    expect(await sizeAt(nextLoader({ src: asset.url, width: 50 }))).toMatch(/^50x/);
    expect(media.srcset(asset, { w: 2, h: 1 }, [100, 5000, 9000])).toBe(
      `${asset.url}?w=100&h=50 100w, ${asset.url}?w=${asset.width}&h=${asset.width / 2} ${asset.width}w`,
    );
    await media.update(id, { requiresSignature: true });
    expect(await sizeAt(await media.signedUrl(asset, { w: 30, h: 30 }))).toBe('30x30');
    await media.delete(id, { force: true });
    await expect(media.get(id)).rejects.toMatchObject({
      name: 'SafelightError',
      status: 404,
      message: 'Asset not found',
    });
    await expect(media.ready((await media.upload(new Blob([eicar]))).id)).rejects.toThrow(/infected: Malware/);
  });

  it('sends a large file in pieces, with progress', async () => {
    const [bytes, sent] = [randomBytes(17e6), []];
    const { id } = await media.upload(new File([bytes], 'large.bin'), { onProgress: (done) => sent.push(done) });
    expect(await media.ready(id)).toMatchObject({ originalName: 'large.bin', metadata: { uploadSource: 'tus' } });
    expect((await tenant.get(`/v1/assets/${id}/download`)).bytes.equals(bytes)).toBe(true);
    expect([new Set(sent).size > 2, sent.at(-1)]).toEqual([true, bytes.length]);
  });

  it('tells a true webhook from a changed one', async () => {
    const calls = [];
    const receiver = await localServer(async (call, response) =>
      response.end(String(calls.push([await buffer(call), call.headers['x-service-signature']]))),
    );
    const { secret } = await media.request('POST', '/v1/webhooks', { url: receiver.url, events: ['*'] });
    const { id } = await media.upload(new Blob(['é']), { config: quick });
    const [body, signature] = await eventually(() => (expect(calls).not.toEqual([]), calls[0])).finally(receiver.close);
    expect(await verifyWebhook(body, signature, secret)).toMatchObject({
      event: 'asset.processed',
      data: { assetId: id },
    });
    for (const [text, given] of [
      [`${body} `, signature],
      [body, undefined],
    ])
      await expect(verifyWebhook(text, given, secret)).rejects.toThrow(/signature/);
  });

  it('is under 15 kB for a browser, gzipped and without TUS', async () => {
    const options = {
      bundle: true,
      minify: true,
      write: false,
      format: 'esm',
      platform: 'browser',
      external: ['tus-js-client'],
    };
    const { outputFiles } = await build({
      ...options,
      stdin: { contents: "export * from 'safelight/client'", resolveDir: '.' },
    });
    expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(15_000);
  });
});

it('runs the example app in Chromium, from another origin, for two users who see only their own', async () => {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  await tenant.patch('/v1/account/settings', { allowedOrigins: [origin] });
  await tenant.post('/v1/upload/presets', {
    name: 'photo-app',
    types: ['image/'],
    requiresSignature: true,
    config: quick,
  });
  const env = {
    ...cleanEnv,
    PORT: String(port),
    SAFELIGHT_URL: tenant.connection.baseUrl,
    SAFELIGHT_KEY: tenant.connection.apiKey,
  };
  const server = spawn(process.execPath, ['examples/photo-app/server.js'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const browser = await openBrowser();
  try {
    await once(server.stdout, 'data');
    const visit = async (user, files) => {
      const page = await (await browser.newContext()).newPage();
      page.setDefaultTimeout(240_000);
      await page.goto(origin);
      await page.getByLabel('User').fill(user);
      await page.getByLabel('Password').fill(`${user}-password`);
      await page.getByRole('button', { name: 'Sign in' }).click();
      await page.getByText('You have no photos yet.').waitFor();
      const chosen = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: 'image/png', buffer: bytes }));
      await page.locator('input[type=file]').first().setInputFiles(chosen);
      return page;
    };
    const shows = (page, names) =>
      eventually(async () => expect((await page.locator('figcaption span').allTextContents()).sort()).toEqual(names));
    const coast = await lighthouse();
    const ann = await visit('ann', {
      'coast.png': coast,
      'green.png': await solid(900, 600, 'green').png().toBuffer(),
    });
    await shows(ann, ['coast.png', 'green.png']);
    expect(await ann.getByText('You have no photos yet.').count()).toBe(0);
    const ben = await visit('ben', { 'bens.png': coast });
    await shows(ben, ['bens.png']);

    await ann.getByLabel('Search').fill('a lighthouse');
    await ann.getByRole('button', { name: 'Search' }).click();
    await shows(ann, ['coast.png']);
    const shown = await ann.locator('figure img').evaluate((image) => image.decode().then(() => image.currentSrc));
    expect(shown).toMatch(/w=320.*sig=/);
    expect([(await request(shown)).status, (await request(shown.replace(/&sig=\w+/, ''))).status]).toEqual([200, 403]);

    await ben.getByRole('button', { name: 'Delete' }).click();
    await shows(ben, []);
    expect((await request(shown)).status).toBe(200);
    await ann.reload();
    await ann
      .locator('input[type=file]')
      .first()
      .setInputFiles({ name: 'script.png', mimeType: 'image/png', buffer: Buffer.from('echo') });
    await ann.getByText('allows only image/').waitFor();
  } finally {
    server.kill();
    await browser.close();
  }
});
