import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { request } from '../support/client.js';
import { lookOf, newCredential, overHttp, pictureAt, sdkFor, statusAt } from '../support/cloudinary.js';
import { eventually } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { makeMedia } from '../support/media.js';
import { difference, quadrants, solid, unique } from '../support/pictures.js';
import { describeWithSamples, sample } from '../support/samples.js';
import { addSource, coloured, colourOf } from '../support/sources.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const { baseUrl } = stack.connection;
const folder = mkdtempSync(join(tmpdir(), 'safelight-cloudinary-'));
afterAll(() => rmSync(folder, { recursive: true }));

function fileOf(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

const png = await (await quadrants(400, 200)).png().toBuffer();
const photo = fileOf('My Photo (1).png', png);
const clip = fileOf(
  'clip.mp4',
  await makeMedia('-f lavfi -i testsrc=s=64x48:d=1 -f lavfi -i sine=d=1 -pix_fmt yuv420p', 'mp4'),
);
const notes = fileOf('notes.txt', 'Plain words.');

let tenant, credential, cloudinary, uploader, api;
beforeEach(async () => {
  tenant = await stack.tenant();
  credential = await newCredential(tenant);
  cloudinary = await sdkFor(credential);
  ({ uploader, api } = cloudinary);
});

/** The Upload API rejects with the error, and the Admin API with an object that holds it. */
const errorOf = (call) =>
  call.then(
    (answer) => ({ answer }),
    (thrown) => thrown.error ?? thrown,
  );
const refused = (http_code, message) => ({ http_code, message: expect.stringMatching(message) });
const idsOf = ({ resources }) => resources.map(({ public_id }) => public_id);
const streamed = (open, bytes) =>
  new Promise((resolve, reject) => open((error, answer) => (error ? reject(error) : resolve(answer))).end(bytes));

describe("Cloudinary's Upload API, through its SDK for Node", () => {
  it('takes a picture, a video and a raw file, each at its public id as its path', async () => {
    const answer = await uploader.upload(photo, {
      folder: 'shop',
      public_id: 'red shoe é',
      tags: ['a', 'b'],
      context: { alt: 'a=b|c' },
    });
    expect(answer).toMatchObject({
      public_id: 'shop/red shoe é',
      resource_type: 'image',
      type: 'upload',
      format: 'png',
      width: 400,
      height: 200,
      bytes: png.length,
      tags: ['a', 'b'],
      context: { custom: { alt: 'a=b|c' } },
      original_filename: 'My Photo (1)',
    });
    expect(cloudinary.utils.verify_api_response_signature(answer.public_id, answer.version, answer.signature)).toBe(
      true,
    );
    expect(await lookOf(answer.secure_url)).toBe('400x200 red green blue yellow');
    expect(
      await lookOf(cloudinary.url(answer.public_id, { width: 50, height: 100, crop: 'fill', gravity: 'east' })),
    ).toBe('50x100 green green yellow yellow');

    const video = await uploader.upload(clip, { resource_type: 'auto', quality: 'auto', public_id: answer.public_id });
    expect(video).toMatchObject({
      public_id: answer.public_id,
      resource_type: 'video',
      format: 'mp4',
      width: 64,
      duration: expect.closeTo(1, 0),
    });
    expect((await request(video.secure_url)).headers.get('content-type')).toBe('video/mp4');
    expect((await pictureAt(answer.secure_url)).size).toBe('400x200');
    const nameAt = async (flags) =>
      (await request(overHttp(cloudinary.url(answer.public_id, { flags })))).headers.get('content-disposition');
    expect([await nameAt(undefined), await nameAt('attachment'), await nameAt('attachment:shoe')]).toEqual(
      [/^inline.*red shoe/, /^attachment.*My Photo/, /^attachment.*shoe\.png/].map((name) =>
        expect.stringMatching(name),
      ),
    );

    const raw = await uploader.upload(notes, { resource_type: 'raw', use_filename: true, unique_filename: false });
    expect([raw.public_id, raw.format, String((await request(raw.secure_url)).bytes)]).toEqual([
      'notes.txt',
      undefined,
      'Plain words.',
    ]);
    const paths = (await tenant.get('/v1/assets?sort=added-asc')).body.data.map(({ path }) => path);
    expect(paths).toEqual(['shop/red shoe é', 'shop/red shoe é~video-upload', 'notes.txt']);
  });

  it('gives a raw file as it was uploaded, and no other picture with its metadata', async () => {
    const tagged = await solid(40, 30)
      .withExif({ IFD0: { Artist: 'Zoë' } })
      .jpeg()
      .toBuffer();
    const raw = await uploader.upload(fileOf('tagged.jpg', tagged), { resource_type: 'raw' });
    const { public_id } = await uploader.upload(fileOf('tagged.jpg', tagged));
    expect((await request(raw.secure_url)).bytes.equals(tagged)).toBe(true);
    expect((await pictureAt(cloudinary.url(public_id, { resource_type: 'raw' }))).exif).toBeUndefined();
  });

  it('takes a stream, a data URI and a URL', async () => {
    const server = await localServer((_, response) => response.end(png));
    const answers = [
      await streamed((done) => uploader.upload_stream({}, done), png),
      await uploader.upload(`data:image/png;base64,${Buffer.concat([png, randomBytes(3e6)]).toString('base64')}`),
      await uploader.upload(`${server.url}/a/remote.png?x=1&y=2`, { use_filename: true }).finally(server.close),
    ];
    expect(answers.map(({ public_id, bytes, width }) => [public_id, bytes, width])).toEqual([
      [expect.stringMatching(/^[a-z0-9]{20}$/), png.length, 400],
      [expect.stringMatching(/^[a-z0-9]{20}$/), png.length + 3e6, 400],
      [expect.stringMatching(/^remote_[a-z0-9]{6}$/), png.length, 400],
    ]);
  });

  it('puts chunks together, also of a file that is past the limit of one request', async () => {
    const large = Buffer.concat([png, randomBytes(41 * 1024 ** 2)]);
    const send = (path, options) =>
      new Promise((resolve, reject) =>
        uploader.upload_large(path, options, (error, answer) => (error ? reject(error) : resolve(answer))),
      );
    const raw = await send(fileOf('large.bin', large), { public_id: 'large.bin' });
    expect((await request(raw.secure_url)).bytes.equals(large)).toBe(true);
    expect(await send(clip, { resource_type: 'video', chunk_size: 4000 })).toMatchObject({ format: 'mp4', width: 64 });
    expect(await send(photo, { resource_type: 'image', chunk_size: 500, folder: 'a', public_id: 'b' })).toMatchObject({
      public_id: 'a/b',
      bytes: png.length,
    });
  });

  it('lets a stranger upload under an unsigned preset, and do nothing else', async () => {
    await api.create_upload_preset({
      name: 'open',
      unsigned: true,
      folder: 'inbox',
      tags: 'new',
      allowed_formats: ['png'],
    });
    await api.create_upload_preset({ name: 'closed' });
    const first = await uploader.unsigned_upload(photo, 'open', {
      public_id: 'a',
      folder: 'elsewhere',
      tags: 'mine',
      context: { secret: 'x' },
    });
    expect(first).toMatchObject({ public_id: 'inbox/a', tags: ['new', 'mine'] });
    const again = await uploader.unsigned_upload(fileOf('other.png', unique(png)), 'open', { public_id: 'a' });
    expect([again.existing, again.bytes, again.tags, again.context]).toEqual([true, png.length, undefined, undefined]);
    expect(await errorOf(uploader.unsigned_upload(photo, 'open', { overwrite: true }))).toMatchObject(
      refused(400, /overwrite is not allowed/),
    );
    expect(await errorOf(uploader.unsigned_upload(photo, 'closed'))).toMatchObject(refused(400, /whitelisted/));
    expect(await errorOf(uploader.unsigned_upload(fileOf('a.png', await coloured('red')), 'open'))).toMatchObject(
      refused(400, /format jpg not allowed/),
    );
    expect(await errorOf(uploader.destroy('inbox/a', { unsigned: true }))).toMatchObject(
      refused(401, /Missing credential/),
    );

    // A browser's form has its file first.
    const form = new FormData();
    form.set('file', new Blob([png]), 'b.png');
    form.set('upload_preset', 'open');
    const sent = await request(`${baseUrl}/v1_1/${credential.cloudName}/upload`, { method: 'POST', body: form });
    expect(sent.body.public_id).toMatch(/^inbox\//);
    expect((await api.upload_presets()).presets.map(({ name, unsigned }) => [name, unsigned])).toEqual([
      ['closed', false],
      ['open', true],
    ]);
    await api.update_upload_preset('open', { unsigned: false });
    expect(await errorOf(uploader.unsigned_upload(photo, 'open'))).toMatchObject(refused(400, /whitelisted/));
    await stack.idle(tenant);
    await eventually(async () =>
      expect((await stack.storedKeys(tenant)).filter((key) => key.endsWith('original'))).toHaveLength(1),
    );
  });

  it("lets no stranger leave a preset's limits, or change what another file's URL shows", async () => {
    const presets = {
      open: {},
      placed: { public_id_prefix: 'users' },
      small: { allowed_formats: 'png', transformation: { width: 10 } },
      text: { allowed_formats: 'txt' },
    };
    for (const [name, settings] of Object.entries(presets))
      await api.create_upload_preset({ name, unsigned: true, ...settings });
    await tenant.store(png, { path: 'shop/shoe.png' });
    await uploader.upload(photo, { public_id: 'secret', type: 'authenticated' });
    const server = await localServer((_, response) => response.end(png));
    await addSource(tenant, { folder: 'catalog', url: `${server.url}/` }).finally(server.close);
    const raw = { resource_type: 'raw' };
    for (const [file, preset, options, message] of [
      [photo, 'open', { public_id: 'shop/shoe' }, /exists already/],
      [photo, 'open', { public_id: 'secret' }, /exists already/],
      [photo, 'open', { public_id: 'catalog/a' }, /source's folder/],
      [photo, 'small', raw, /cannot be uploaded as raw/],
      [notes, 'text', { ...raw, public_id: 'page.html' }, /html not allowed/],
      [fileOf('a.txt', png), 'text', raw, /png not allowed/],
    ])
      expect(await errorOf(uploader.unsigned_upload(file, preset, options))).toMatchObject(refused(400, message));
    expect((await uploader.unsigned_upload(photo, 'placed', { folder: 'a', public_id: 'b' })).public_id).toBe(
      'users/b',
    );

    // The answer is signed, and its signature must be none for a call.
    const fields = { public_id: 'a', timestamp: '9999999999' };
    const answer = await uploader.unsigned_upload(photo, 'open', { public_id: `a&timestamp=${fields.timestamp}` });
    const { version, api_key, signature } = answer;
    const body = new URLSearchParams({ ...fields, version, api_key, signature });
    const replayed = await request(`${baseUrl}/v1_1/${credential.cloudName}/upload`, { method: 'POST', body });
    expect(replayed.status).toBe(401);
  });

  it('lays a private picture over an upload only for a sender who may read, or by a preset', async () => {
    await uploader.upload(photo, { public_id: 'secret', type: 'authenticated' });
    await api.create_upload_preset({ name: 'marked', overlay: 'secret' });
    expect((await uploader.upload(photo, { overlay: 'secret' })).width).toBe(400);
    await sdkFor(await newCredential(tenant, { scopes: ['upload'] }));
    expect(await errorOf(uploader.upload(photo, { overlay: 'secret' }))).toMatchObject(refused(401, /must be signed/));
    expect((await uploader.upload(photo, { upload_preset: 'marked' })).width).toBe(400);
  });

  it('overwrites, renames and destroys', async () => {
    const colourAt = async (url) => colourOf(await request(overHttp(url)));
    const first = await uploader.upload(fileOf('red.jpg', await coloured('red', 40)), { public_id: 'a', tags: 'old' });
    const blue = fileOf('blue.jpg', await coloured('blue', 80));
    expect(await uploader.upload(blue, { public_id: 'a', overwrite: false })).toMatchObject({
      existing: true,
      width: 40,
    });
    const second = await uploader.upload(blue, { public_id: 'a', tags: 'new', invalidate: true });
    expect(second).toMatchObject({ overwritten: true, asset_id: first.asset_id, width: 80, tags: ['new'] });
    expect([second.version > first.version, await colourAt(first.secure_url)]).toEqual([true, 'blue']);

    await uploader.upload(photo, { public_id: 'b' });
    expect(await errorOf(uploader.rename('a', 'b'))).toMatchObject(refused(400, /already exists/));
    const renamed = await uploader.rename('a', 'b', { overwrite: true });
    expect([await colourAt(renamed.secure_url), await colourAt(first.secure_url)]).toEqual(['blue', 404]);

    expect([
      (await uploader.destroy('b', { resource_type: 'video' })).result,
      (await uploader.destroy('b')).result,
    ]).toEqual(['not found', 'ok']);
    expect(await colourAt(renamed.secure_url)).toBe(404);
    expect((await tenant.get('/v1/assets?status=trashed')).body.pagination.total).toBe(2);
    expect((await uploader.upload(photo, { public_id: 'b' })).overwritten).toBeUndefined();
  });

  it('changes tags and context', async () => {
    for (const public_id of ['a', 'b']) await uploader.upload(photo, { public_id, tags: 'one', context: 'alt=A' });
    expect((await uploader.add_tag('two', ['a', 'b', 'none'])).public_ids).toEqual(['a', 'b']);
    await uploader.remove_tag('one', ['a']);
    await uploader.replace_tag('three', ['b']);
    await uploader.add_context({ caption: 'Café' }, ['a']);
    await uploader.remove_all_context(['b']);
    const listed = await api.resources({ tags: true, context: true, direction: 'asc' });
    expect(listed.resources.map(({ tags, context }) => [tags, context])).toEqual([
      [['two'], { custom: { alt: 'A', caption: 'Café' } }],
      [['three'], undefined],
    ]);
    expect(await uploader.explicit('a', { type: 'upload', tags: 'four' })).toMatchObject({ tags: ['four'] });
    expect(await api.update('b', { context: 'k=v' })).toMatchObject({
      tags: ['three'],
      context: { custom: { k: 'v' } },
    });
    expect([
      idsOf(await api.resources_by_tag('four')),
      idsOf(await api.resources_by_context('k', 'v')),
      (await api.tags()).tags,
    ]).toEqual([['a'], ['b'], ['four', 'three']]);
    expect(await api.update('b', { tags: [] })).toMatchObject({ tags: [], context: { custom: { k: 'v' } } });
  });

  it('stores the incoming transformation in place of the file, and makes the eager ones', async () => {
    await api.create_transformation('half', { width: 0.5, crop: 'scale' });
    const eager = [{ transformation: 'half', format: 'webp' }, { angle: 90 }];
    const answer = await uploader.upload(photo, { width: 100, height: 100, crop: 'limit', format: 'jpg', eager });
    expect(answer).toMatchObject({
      format: 'jpg',
      width: 100,
      height: 50,
      eager: [
        { width: 50, height: 25, format: 'webp' },
        { width: 50, height: 100 },
      ],
    });
    expect((await request(answer.eager[0].secure_url)).headers.get('content-type')).toBe('image/webp');
    expect(await lookOf(answer.eager[1].secure_url)).toBe('50x100 blue red yellow green');
    expect(await api.transformation('half')).toMatchObject({ name: 't_half', info: [{ crop: 'scale', width: 0.5 }] });
    await api.update_transformation('half', { unsafe_update: { width: 10, crop: 'scale' } });
    expect((await pictureAt(answer.eager[0].secure_url)).size).toBe('10x5');
    await api.delete_transformation('half');
    expect([await statusAt(answer.eager[0].secure_url), (await api.transformations()).transformations]).toEqual([
      400,
      [],
    ]);
  });

  it("sends a notification that the SDK's own check accepts", async () => {
    const heard = [];
    const server = await localServer(async (call, response) => {
      heard.push({ body: await text(call), ...call.headers });
      response.end();
    });
    await uploader.upload(photo, { public_id: 'a', notification_url: `${server.url}/?a=1&b=2` });
    await eventually(() => expect(heard).toHaveLength(1)).finally(server.close);
    const [{ body, 'x-cld-timestamp': time, 'x-cld-signature': signature }] = heard;
    expect(JSON.parse(body)).toMatchObject({ notification_type: 'upload', public_id: 'a', width: 400 });
    expect(
      [body, `${body} `].map((sent) => cloudinary.utils.verifyNotificationSignature(sent, time, signature)),
    ).toEqual([true, false]);
    expect(await errorOf(uploader.upload(photo, { notification_url: 'http://127.0.0.2:1/' }))).toMatchObject(
      refused(400, /private address/),
    );
  });

  it.each(['private', 'authenticated'])(
    'gives a file of the type %s only to a signed URL, for as long as its key lasts',
    async (type) => {
      await uploader.upload(fileOf('public.jpg', await coloured('red', 40)), { public_id: 'a/b' });
      const { secure_url } = await uploader.upload(photo, { public_id: 'a/b', type });
      const options = { type, width: 100, crop: 'scale', format: 'png' };
      const signed = cloudinary.url('a/b', { ...options, sign_url: true });
      for (const url of [signed, cloudinary.url('a/b', { ...options, sign_url: true, long_url_signature: true })])
        expect(await lookOf(url)).toBe('100x50 red green blue yellow');
      expect(await lookOf(secure_url)).toBe('400x200 red green blue yellow');
      expect([
        await statusAt(cloudinary.url('a/b', options)),
        await statusAt(signed.replace('w_100', 'w_101')),
      ]).toEqual([403, 403]);
      expect((await pictureAt(cloudinary.url('a/b'))).size).toBe('40x30');

      const download = (expires_at) =>
        request(cloudinary.utils.private_download_url('a/b', 'png', { type, expires_at }));
      expect([(await download()).bytes.equals(png), (await download(1000)).status]).toEqual([true, 400]);
      expect((await tenant.get('/v1/keys')).body.keys).toContainEqual(
        expect.objectContaining({ id: credential.id, prefix: credential.apiKey.slice(0, 9) }),
      );
      await tenant.delete(`/v1/keys/${credential.id}`);
      expect([await statusAt(signed), (await errorOf(api.ping())).http_code]).toEqual([403, 401]);
    },
  );

  it('says what is wrong, in a status that the SDK reads, and keeps nothing', async () => {
    expect(await errorOf(uploader.upload(photo, { api_secret: 'wrong' }))).toMatchObject(
      refused(401, /Invalid Signature/),
    );
    expect(await errorOf(uploader.upload(photo, { timestamp: 1000 }))).toMatchObject(refused(400, /Stale/));
    expect(await errorOf(uploader.upload(notes))).toMatchObject(refused(400, /Invalid image file/));
    expect(await errorOf(uploader.upload(fileOf('cut.png', png.subarray(0, 40))))).toMatchObject(
      refused(400, /Invalid image file/),
    );
    expect(await errorOf(uploader.upload(photo, { categorization: 'google_tagging' }))).toMatchObject(
      refused(400, /not support the parameter categorization/),
    );
    expect(await errorOf(uploader.upload(photo, { eager: { effect: 'cartoonify' } }))).toMatchObject(
      refused(400, /e_cartoonify is not supported/),
    );
    expect(await errorOf(uploader.create_zip({ tags: 'a' }))).toMatchObject(
      refused(400, /does not support POST .*generate_archive/),
    );
    expect(await errorOf(uploader.rename('a', 'b'))).toMatchObject(refused(404, /not found/));
    expect((await tenant.get('/v1/assets')).body.data).toEqual([]);
  });

  it('takes no signature at the Admin API, since one is made to be handed to a browser', async () => {
    const signed = new URLSearchParams(cloudinary.utils.sign_request({ timestamp: Math.floor(Date.now() / 1000) }, {}));
    expect((await request(`${baseUrl}/v1_1/${credential.cloudName}/resources/image?${signed}`)).status).toBe(401);
  });
});

describeWithSamples("Cloudinary's answers for real files", () => {
  it('crops a new picture to its face: in place of the file, as an eager render, and at its first request', async () => {
    await sdkFor(await newCredential(tenant, { config: { vectorize: false, auto_summarize: false } }));
    const thumbnail = () => ({ width: 64, height: 64, crop: 'thumb', gravity: 'face' });
    const send = (options = {}) =>
      uploader.upload(fileOf('person.jpg', unique(sample('faces/person-b-2-standing.jpg'))), options);
    const { public_id } = await send();
    const first = await pictureAt(cloudinary.url(public_id, thumbnail()));
    const eager = await pictureAt((await send({ eager: [thumbnail()] })).eager[0].secure_url);
    const stored = await pictureAt((await send(thumbnail())).secure_url);
    await stack.idle(tenant);
    const settled = await pictureAt(cloudinary.url(public_id, thumbnail()));
    const plain = await pictureAt(cloudinary.url(public_id, { ...thumbnail(), gravity: 'north' }));
    const isFace = (picture) => difference(picture, settled) < difference(plain, settled) / 4;
    expect([first, eager, stored].map(isFace)).toEqual([true, true, true]);
  });

  it("counts a PDF's pages", async () =>
    expect(await uploader.upload(fileOf('a.pdf', sample('documents/text-4-pages.pdf')))).toMatchObject({ pages: 4 }));
});

describe("Cloudinary's Admin and Search APIs, through its SDK for Node", () => {
  const fill = async () => {
    await uploader.upload(photo, {
      public_id: 'pets/cats/tom',
      tags: ['Grey Cat', 'old'],
      context: { alt: 'On the sofa' },
    });
    await uploader.upload(fileOf('rex.jpg', await coloured('red', 40)), { public_id: 'pets/rex', tags: 'dog' });
    await uploader.upload(photo, { public_id: 'top', asset_folder: 'misc', type: 'private' });
    await uploader.upload(notes, { public_id: 'pets/notes.txt', resource_type: 'raw' });
  };
  async function pages(ask) {
    const all = [];
    for (let page = await ask(); ; page = await ask(page.next_cursor)) {
      all.push(idsOf(page));
      if (!page.next_cursor) return all;
    }
  }

  it('lists in pages, has folders, and deletes', async () => {
    await fill();
    expect(await api.ping()).toMatchObject({ status: 'ok' });
    expect(await pages((next_cursor) => api.resources({ max_results: 2, next_cursor }))).toEqual([
      ['top', 'pets/rex'],
      ['pets/cats/tom'],
    ]);
    expect(
      await pages((next_cursor) => api.resources({ type: 'upload', prefix: 'pets/', max_results: 1, next_cursor })),
    ).toEqual([['pets/cats/tom'], ['pets/rex']]);
    expect(idsOf(await api.resources_by_ids(['pets/rex', 'top']))).toEqual(['pets/rex']);
    const rex = await api.resource('pets/rex');
    expect(await api.resource_by_asset_id(rex.asset_id)).toMatchObject({ public_id: 'pets/rex', tags: ['dog'] });
    expect(await errorOf(api.resource('top'))).toMatchObject(refused(404, /not found/));
    expect(await api.usage()).toMatchObject({ resources: 4, storage: { usage: expect.any(Number) } });

    await api.create_folder('empty/inner');
    expect((await api.root_folders()).folders.map(({ path }) => path)).toEqual(['empty', 'misc', 'pets']);
    expect((await api.sub_folders('pets')).folders).toEqual([{ name: 'cats', path: 'pets/cats' }]);
    expect(await errorOf(api.delete_folder('pets'))).toMatchObject(refused(400, /not empty/));
    await api.delete_folder('empty');
    expect(await errorOf(api.sub_folders('empty'))).toMatchObject(refused(404, /empty/));

    expect(await errorOf(api.delete_resources(['pets/rex'], { keep_original: true }))).toMatchObject(
      refused(400, /keep_original/),
    );
    expect(await errorOf(api.delete_resources_by_prefix(''))).toMatchObject(refused(400, /Say which/));
    expect((await api.delete_resources(['pets/rex', 'none'])).deleted).toEqual({
      'pets/rex': 'deleted',
      none: 'not_found',
    });
    expect((await api.delete_resources_by_prefix('pets/')).deleted).toEqual({ 'pets/cats/tom': 'deleted' });
    expect([idsOf(await api.resources()), idsOf(await api.resources({ resource_type: 'raw' }))]).toEqual([
      ['top'],
      ['pets/notes.txt'],
    ]);
  });

  it('searches by the common expressions', async () => {
    await fill();
    const find = async (expression) =>
      idsOf(await cloudinary.search.expression(expression).sort_by('public_id', 'asc').execute());
    const expected = {
      cat: ['pets/cats/tom'],
      sofa: ['pets/cats/tom'],
      'tags:cat OR tags=dog': ['pets/cats/tom', 'pets/rex'],
      'tags=cat': [],
      'tags="Grey Cat"': ['pets/cats/tom'],
      'folder=pets': ['pets/notes.txt', 'pets/rex'],
      'folder:pets/* AND resource_type:image AND NOT tags:dog': ['pets/cats/tom'],
      'public_id:pets/c*': ['pets/cats/tom'],
      'asset_folder="misc" AND type:private': ['top'],
      'format:(jpg OR txt)': ['pets/notes.txt', 'pets/rex'],
      'context.alt:sofa': ['pets/cats/tom'],
      'resource_type:image AND -tags': ['top'],
      'width:[100 TO 500] AND bytes<1mb AND uploaded_at>1d': ['pets/cats/tom', 'top'],
      'created_at<2020-01-01': [],
      'aspect_ratio>1.5': ['pets/cats/tom', 'top'],
    };
    for (const [expression, ids] of Object.entries(expected))
      expect([expression, await find(expression)]).toEqual([expression, ids]);
    expect(await pages((cursor) => cloudinary.search.max_results(3).next_cursor(cursor).execute())).toEqual([
      ['pets/notes.txt', 'top', 'pets/rex'],
      ['pets/cats/tom'],
    ]);
    expect(await cloudinary.search.expression('sofa').with_field('context').execute()).toMatchObject({
      total_count: 1,
      resources: [{ context: { alt: 'On the sofa' } }],
    });
    expect(await errorOf(find('colors:red'))).toMatchObject(refused(400, /not support searching by colors/));
  });

  it('searches by meaning', async () => {
    ({ uploader, api } = await sdkFor(
      await newCredential(tenant, { config: { auto_tag: false, auto_summarize: false } }),
    ));
    await uploader.upload('docs/examples/scene.svg', { public_id: 'scene' });
    await uploader.upload(fileOf('red.jpg', await coloured('red', 200)), { public_id: 'red' });
    await stack.idle(tenant);
    expect(idsOf(await api.visual_search({ text: 'a drawing of a lighthouse by the sea' }))[0]).toBe('scene');
  });
});
