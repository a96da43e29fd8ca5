import { randomUUID } from 'node:crypto';
import { Cloudinary } from '@cloudinary/url-gen';
import { Adjust, Border, Delivery, Effect, Overlay, Resize, Rotate, RoundCorners } from '@cloudinary/url-gen/actions';
import { Background, Gravity, Position, Source } from '@cloudinary/url-gen/qualifiers';
import { TextStyle } from '@cloudinary/url-gen/qualifiers/textStyle';
import { constructCloudinaryUrl } from '@cloudinary-util/url-loader';
import ImgixClient from '@imgix/js-core';
import { generateImageUrl } from '@imgproxy/imgproxy-node';
import { request as rawRequest } from 'undici';
import { refusal, request } from '../support/client.js';
import { lookOf, newCredential, overHttp, pictureAt, sdkFor, statusAt } from '../support/cloudinary.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { decode, quadrants, solid, unique } from '../support/pictures.js';
import { addSource, assetAt } from '../support/sources.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const { cdnUrl } = stack.connection;
const { host: edge } = new URL(cdnUrl);
const png = await (await quadrants(400, 200)).png().toBuffer();
const site = await localServer(({ url }, response) =>
  url.endsWith('/a.png') ? response.end(png) : response.writeHead(404).end(),
);
afterAll(site.close);

const secrets = { imgixToken: 'FOO123bar', imgproxyKey: '0123abcd'.repeat(8), imgproxySalt: 'fedc9876'.repeat(8) };
const oldSecret = 'the-secret-of-the-old-account';

let tenant, slug, asset, sdk;
beforeEach(async () => {
  tenant = await stack.tenant();
  ({ slug } = (await tenant.patch('/v1/account/settings', secrets)).body);
  sdk = await sdkFor(await newCredential(tenant, { apiSecret: oldSecret }));
  asset = await tenant.store(unique(png), { path: 'shop/tiles' });
});

const setOrganization = (fields) =>
  tenant.as(stack.connection.adminKey).patch(`/v1/admin/orgs/${tenant.connection.orgId}`, fields);
const at = (rest) => `${cdnUrl}/${slug}/image/upload/${rest}`;
const cloudinaryUrl = (path, options = {}) => overHttp(sdk.url(path, options));
const imgixUrl = (path, parameters, secureURLToken?) =>
  new ImgixClient({ domain: 'old.imgix.net', secureURLToken })
    .buildURL(path, parameters)
    .replace('https://old.imgix.net', `${cdnUrl}/imgix/${slug}`);
const imgproxyUrl = (url, options, isSigned = true) =>
  generateImageUrl({
    endpoint: `${cdnUrl}/imgproxy/${slug}`,
    url,
    options,
    ...(isSigned && { key: secrets.imgproxyKey, salt: secrets.imgproxySalt }),
  });

/** Each case is what a URL is made of, and the look of its picture. */
async function expectLooks(urlOf, cases) {
  for (const [given, look] of cases) {
    const url = urlOf(given);
    expect([url, await lookOf(url)]).toEqual([url, look]);
  }
}

describe('a URL gives the size and the pixels that its maker describes, from', () => {
  const config = () => ({ cloud: { cloudName: slug }, url: { secureDistribution: edge } });

  it('@cloudinary/url-gen', async () => {
    const urlOf = (edit) => edit(new Cloudinary(config()).image('shop/tiles')).toURL();
    const left = Resize.crop(200, 200).x(0).y(0);
    await expectLooks(urlOf, [
      [(image) => image.resize(Resize.scale(100, 100)), '100x100 red green blue yellow'],
      [(image) => image.resize(Resize.fit(100, 100)), '100x50 red green blue yellow'],
      [(image) => image.resize(Resize.limitFit(800, 800)), '400x200 red green blue yellow'],
      [(image) => image.resize(Resize.fill(50, 100).gravity(Gravity.compass('west'))), '50x100 red red blue blue'],
      [
        (image) => image.resize(Resize.pad(100, 100).background(Background.color('black'))),
        '100x100 black black black black',
      ],
      [(image) => image.resize(Resize.scale(0.25)).delivery(Delivery.dpr('2.0')), '200x100 red green blue yellow'],
      [(image) => image.resize(left).rotate(Rotate.byAngle(90)), '200x200 blue red blue red'],
      [(image) => image.rotate(Rotate.byAngle(90)).resize(left), '200x200 blue red blue red'],
      [(image) => image.rotate(Rotate.byAngle(270)).resize(left), '200x200 green yellow green yellow'],
      [(image) => image.effect(Effect.negate()).resize(left), '200x200 0,255,255,255 0,255,255,255 yellow yellow'],
      [(image) => image.roundCorners(RoundCorners.max()), '400x200 clear clear clear clear'],
      [(image) => image.border(Border.solid(50, 'black')).resize(Resize.scale(250)), '250x150 black black black black'],
      [(image) => image.adjust(Adjust.opacity(0)).backgroundColor('blue'), '400x200 blue blue blue blue'],
    ]);

    await tenant.store(await solid(40, 40, 'black').png().toBuffer(), { path: 'marks/dot' });
    const corner = new Position().gravity(Gravity.compass('south_east')).offsetX(20).offsetY(5);
    const dotted = (image) => image.overlay(Overlay.source(Source.image('marks/dot')).position(corner));
    expect(await lookOf(urlOf(dotted))).toBe('400x200 red green blue black');
    const words = Source.text('Hi, you/me', new TextStyle('Arial', 40)).textColor('black');
    const written = await pictureAt(
      urlOf((image) => image.effect(Effect.colorize(100).color('white')).overlay(Overlay.source(words))),
    );
    const { left: start, right: end } = written.ink([255, 255, 255, 255]);
    expect([end - start, (start + end) / 2]).toEqual([expect.closeTo(185, -1.3), expect.closeTo(200, -1)]);
  });

  it("next-cloudinary's loader", async () => {
    const urlOf = (options) => constructCloudinaryUrl({ options: { src: 'shop/tiles', ...options }, config: config() });
    await expectLooks(urlOf, [
      [{ width: 200, height: 200 }, '200x100 red green blue yellow'],
      [{ width: 640, height: 320 }, '400x200 red green blue yellow'],
      [{ width: 50, height: 100, crop: 'fill', gravity: 'east' }, '50x100 green green yellow yellow'],
      [{ width: 100, aspectRatio: '1:2', crop: 'fill', gravity: 'west' }, '100x200 red red blue blue'],
      [
        { width: 100, crop: { type: 'crop', width: 200, height: 100, x: 200, y: 100, source: true } },
        '100x50 yellow yellow yellow yellow',
      ],
      [{ width: 100, angle: 180, seoSuffix: 'nice-tiles', assetType: 'images' }, '100x50 yellow blue green red'],
    ]);
    expect((await pictureAt(urlOf({ width: 100 }), { accept: 'image/webp' })).format).toBe('webp');
  });

  it('@imgix/js-core', async () => {
    await expectLooks(
      (parameters) => imgixUrl('shop/tiles', parameters),
      [
        [{ w: 100, h: 100 }, '100x50 red green blue yellow'],
        [{ w: 800, fit: 'max', auto: 'format,compress' }, '400x200 red green blue yellow'],
        [{ w: 50, h: 100, fit: 'crop', crop: 'right' }, '50x100 green green yellow yellow'],
        [{ w: 50, ar: '1:2', fit: 'crop', crop: 'focalpoint', 'fp-x': 0.2, dpr: 2 }, '100x200 red red blue blue'],
        [{ w: 100, h: 100, fit: 'fill', bg: 'ff0000ff' }, '100x100 blue blue blue blue'],
        [{ rect: '200,0,200,100', w: 0.5, fm: 'jpg', q: 90 }, '100x50 green green green green'],
        [{ flip: 'h', h: 50 }, '100x50 green red yellow blue'],
      ],
    );
    expect(await request(imgixUrl('shop/tiles', { w: 50, mark64: 'a.png', txt: 'a' }))).toMatchObject(
      refusal(400, /^mark is not supported; txt is not supported$/),
    );
  });

  it("imgproxy's own builder", async () => {
    await addSource(tenant, { folder: 'site', url: `${site.url}/img/` });
    await expectLooks(
      (options) => imgproxyUrl(`${site.url}/img/a.png`, options),
      [
        [{ width: 100, height: 100 }, '100x50 red green blue yellow'],
        [{ width: 800 }, '400x200 red green blue yellow'],
        [{ width: 800, enlarge: 1, format: 'webp' }, '800x400 red green blue yellow'],
        [{ resizing_type: 'fill', width: 50, height: 100, gravity: { type: 'we' } }, '50x100 red red blue blue'],
        [{ width: 100, height: 100, extend: { extend: 1 }, background: '000000' }, '100x100 black black black black'],
        [{ crop: { width: 0.5, height: 0.5, gravity: { type: 'soea' } } }, '200x100 yellow yellow yellow yellow'],
        [{ rotate: 90, width: 50, dpr: 2 }, '100x200 blue red yellow green'],
      ],
    );
    const plain = { value: `${site.url}/img/a.png`, displayAs: 'plain' };
    expect(await lookOf(imgproxyUrl(plain, { width: 40 }, false))).toBe('40x20 red green blue yellow');
    expect(await assetAt(tenant, 'site/a.png')).toMatchObject({ size: png.length });
    expect(await request(imgproxyUrl(plain, { watermark: { opacity: 1 } }))).toMatchObject(
      refusal(400, /^wm is not supported$/),
    );
  });
});

describe('a site that moves by DNS', () => {
  it('keeps its URLs, signed ones too', async () => {
    const dialects = ['cloudinary', 'imgix', 'imgproxy'];
    const hosts = dialects.map((dialect) => ({ name: `${randomUUID()}.example.com`, dialect }));
    await setOrganization({ hosts });
    await tenant.store(unique(png), { path: 'users/1.png', requiresSignature: true });
    const on = async (dialect, path) => {
      const headers = { host: hosts[dialects.indexOf(dialect)].name };
      const { statusCode, body } = await rawRequest(cdnUrl + path, { headers });
      const bytes = Buffer.from(await body.arrayBuffer());
      return statusCode === 200 ? (await decode(bytes)).size : statusCode;
    };
    const old = { cname: 'old.example.com', secure: false, width: 100, crop: 'scale', cloud_name: 'old-cloud' };
    const pathOf = (url) => new URL(url).pathname;
    const signed = { ...old, private_cdn: true, type: 'authenticated', sign_url: true };
    const ofImgproxy = pathOf(imgproxyUrl('users/1.png', { width: 100 })).replace(`/imgproxy/${slug}`, '');
    expect([
      await on('cloudinary', pathOf(sdk.url('shop/tiles', old))),
      await on('cloudinary', pathOf(sdk.url('shop/tiles', { ...old, private_cdn: true, use_root_path: true }))),
      await on('cloudinary', pathOf(sdk.url('users/1.png', signed))),
      await on('cloudinary', pathOf(sdk.url('users/1.png', { ...signed, api_secret: 'another' }))),
      await on('imgproxy', ofImgproxy),
      await on('imgproxy', ofImgproxy.replace('w:100', 'w:101')),
      // These are among the test values of imgix's blueprint.
      await on('imgix', '/users/1.png?s=6797c24146142d5b40bde3141fd3600c'),
      await on('imgix', '/users/1.png?w=400&h=300&s=c7b86f666a832434dd38577e38cf86d1'),
      await on('imgix', '/users/1.png?w=100&s=6797c24146142d5b40bde3141fd3600c'),
    ]).toEqual(['100x50', '100x50', '100x50', 403, '100x50', 403, '400x200', '400x200', 403]);
    expect(JSON.stringify((await tenant.get('/v1/account/settings')).body)).not.toMatch(/FOO123bar|0123abcd|fedc9876/);
  });

  it('has its files copied from the old host as they are asked for', async () => {
    await addSource(tenant, { folder: '', url: `${site.url}/old-cloud/image/upload/`, mode: 'copy' });
    expect(await lookOf(at('c_fill,w_50,h_100,g_west/v17/later/a.png'))).toBe('50x100 red red blue blue');
    expect(await statusAt(at('later/b.png'))).toBe(404);
  });
});

describe.each([
  [
    'Cloudinary',
    (path, isSigned, angle) => cloudinaryUrl(path, { width: 50, crop: 'scale', angle, sign_url: isSigned }),
    (url, isSigned) => cloudinaryUrl(url, { type: 'fetch', width: 50, crop: 'scale', sign_url: isSigned }),
  ],
  [
    'imgix',
    (path, isSigned, orient) => imgixUrl(path, { w: 50, ...(orient && { orient }) }, isSigned && secrets.imgixToken),
    (url, isSigned) => imgixUrl(url, { w: 50 }, isSigned && secrets.imgixToken),
  ],
  [
    'imgproxy',
    (path, isSigned, rotate) => imgproxyUrl(path, { width: 50, ...(rotate && { rotate }) }, isSigned),
    (url, isSigned) => imgproxyUrl(url, { width: 50 }, isSigned),
  ],
])("%s's URLs", (_, urlOf, fetching) => {
  const statuses = async (...more) => [
    await statusAt(urlOf('shop/tiles', false, ...more)),
    await statusAt(urlOf('shop/tiles', true, ...more)),
  ];

  it('are held to every rule of access, and to a takedown', async () => {
    expect(await statuses(90)).toEqual([200, 200]);
    await tenant.patch('/v1/account/settings', { unsignedTransformations: 'named' });
    expect([await statuses(), await statuses(90)]).toEqual([
      [200, 200],
      [403, 200],
    ]);
    await setOrganization({ strict: true });
    expect(await statuses()).toEqual([403, 200]);
    await setOrganization({ strict: false });
    await tenant.patch(`/v1/assets/${asset.id}`, { requiresSignature: true });
    expect(await statuses()).toEqual([403, 200]);
    await tenant.delete(`/v1/assets/${asset.id}`);
    expect(await statuses()).toEqual([404, 404]);
  });

  it('are rendered and charged once, and carry the tags of a purge', async () => {
    const { headers } = await request(urlOf('shop/tiles', false));
    const again = await request(urlOf('shop/tiles', true), { headers: { 'if-none-match': headers.get('etag') } });
    expect([again.status, headers.get('cache-tag')]).toEqual([304, expect.stringContaining(`asset-${asset.id}`)]);
    await eventually(async () => expect(await stack.charges(tenant)).toMatchObject({ render: 1 }));
  });

  it('fetch what no source covers only if they are signed, and never from a private address', async () => {
    const address = `${site.url}/elsewhere/a.png`;
    expect(await statusAt(fetching(address, false))).toBe(401);
    expect(await lookOf(fetching(address, true))).toBe('50x25 red green blue yellow');
    const inner = await localServer((_, response) => response.end(png), '127.0.0.2');
    expect(await request(fetching(`${inner.url}/a.png`, true)).finally(inner.close)).toMatchObject(
      refusal(400, /private address/),
    );
  });
});

it("shows a private picture in a layer only to a signed URL, and another tenant's to none", async () => {
  await tenant.store(await solid(400, 200, 'black').png().toBuffer(), { path: 'secret', requiresSignature: true });
  await (await stack.tenant()).store(unique(png), { path: 'theirs' });
  const over = (overlay, sign_url) => cloudinaryUrl('shop/tiles', { overlay, sign_url });
  expect(await lookOf(over('secret', true))).toBe('400x200 black black black black');
  expect([await statusAt(over('secret', false)), await statusAt(over('theirs', true))]).toEqual([403, 404]);
});
