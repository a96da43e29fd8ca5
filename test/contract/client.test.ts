import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { nextLoader, pathSrcset, pathUrl, Safelight, verifyWebhook } from '#client';
import { eicar, harmlessNoise } from '../support/clamd.js';
import { quick, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { decode, lighthouse } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant, media;
beforeEach(async () => {
  tenant = await stack.tenant();
  media = new Safelight({ ...tenant.connection, userId: 'zoë' });
});

describe('the client', () => {
  it('uploads to a path, builds its URLs, and names the version of a file that was overwritten', async () => {
    const options = { path: 'coast/a+b 100%.png', overwrite: true, config: { ...quick, vectorize: false } };
    const first = await media.ready((await media.upload(new Blob([await lighthouse()]), options)).id);
    const { slug } = await media.request('GET', '/v1/account/settings');
    const url = pathUrl({ cdnUrl: tenant.connection.cdnUrl, slug }, options.path, { w: 50 });
    expect([url, (await request(url)).status]).toEqual([`${first.pathUrl}?w=50`, 200]);
    expect(pathSrcset({ origin: 'https://img.example.com/' }, '/a#1.jpg', {}, [100, 200])).toBe(
      'https://img.example.com/a%231.jpg?w=100 100w, https://img.example.com/a%231.jpg?w=200 200w',
    );
    await media.upload(new Blob([await lighthouse()]), options);
    const second = await media.getByPath(options.path);
    expect(media.url(second)).toBe(`${first.url}?v=2`);
    await media.update(second.id, { requiresSignature: true });
    expect((await request(await media.signedUrl(second))).status).toBe(200);
  });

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
    const [bytes, sent] = [harmlessNoise(17e6), []];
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
