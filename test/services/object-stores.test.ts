import { hash, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Client } from 'minio';
import { AssumeRoleProvider } from 'minio/dist/esm/AssumeRoleProvider.mjs';
import { DataFolder } from '#local-stack';
import { loadSettings, ObjectStore, settingsSchema, Unavailable } from '#platform';
import { request } from '../support/client.js';
import { localServer } from '../support/local-server.js';
import { startSeaweedFs } from '../support/seaweedfs.js';
import { useServices } from '../support/services.js';
import { safelight } from '../support/stack.js';

let seaweedFs;
afterAll(() => seaweedFs?.stop());
const services = useServices();
beforeAll(async () => (seaweedFs = await startSeaweedFs(new DataFolder(join(services.folder, 'other')))), 600_000);

const storeWith = (env) => new ObjectStore(loadSettings(settingsSchema, { ...services.settings, ...env }));
const large = randomBytes(20 * 1024 ** 2);

describe.each([
  ['MinIO', () => ({})],
  ['SeaweedFS', () => seaweedFs.settings],
])('%s', (name, env) => {
  let store;
  beforeAll(async () => {
    store = storeWith(env());
    await Promise.all([store.ensureBucket(), store.ensureBucket()]);
    await store.check();
  });

  it('keeps an object, and gives ranges of it', async () => {
    await store.put('a/é +%.txt', Buffer.from('0123456789'));
    expect(String(await store.read('a/é +%.txt', { start: 2, end: 4 }))).toBe('234');
    expect(await store.stat('a/é +%.txt')).toMatchObject({ size: 10, etag: hash('md5', '0123456789') });
    expect(await store.stat('a/missing')).toBeUndefined();
    await expect(store.read('a/missing')).rejects.toMatchObject({ code: 'NoSuchKey' });
  });

  it('stores a stream in parts, and nothing of one that fails', async () => {
    await store.write('b/whole', Readable.from([large]));
    expect(await store.withFile('b/whole', async (path) => readFileSync(path).equals(large))).toBe(true);
    const failing = async function* () {
      yield large;
      throw new Error('cut short');
    };
    await expect(store.write('b/cut', failing())).rejects.toThrow('cut short');
    await store.abandonWrite('b/cut');
    expect((await store.list('b/')).map(({ name }) => name)).toEqual(['b/whole']);
  });

  it('lists and removes more than a page of objects, and no others', async () => {
    for (let first = 0; first < 1100; first += 50)
      await Promise.all(Array.from({ length: 50 }, (_, at) => store.put(`c/${first + at}`, Buffer.from('x'))));
    await store.put('cc/kept', Buffer.from('x'));
    expect(await Array.fromAsync(store.walk('c/'))).toHaveLength(1100);
    await store.removeUnder('c/');
    await store.remove(['c/never-there']);
    expect((await store.list('c')).map(({ name }) => name)).toEqual(['cc/kept']);
  });

  it('removes every version from a versioned bucket, and no other object', async () => {
    const versioned = storeWith({ ...env(), SAFELIGHT_S3_BUCKET: 'versioned' });
    const {
      SAFELIGHT_S3_URL: url,
      SAFELIGHT_S3_ACCESS_KEY: accessKey,
      SAFELIGHT_S3_SECRET_KEY: secretKey,
    } = { ...services.settings, ...env() };
    const client = new Client({
      endPoint: '127.0.0.1',
      port: Number(new URL(url).port),
      useSSL: false,
      accessKey,
      secretKey,
    });
    await versioned.ensureBucket();
    await client.setBucketVersioning('versioned', { Status: 'Enabled' });
    // SeaweedFS does not encode the keys in a list of versions, so the client cannot read a `+` or a `%` there.
    const odd = name === 'MinIO' ? 'a/é +%' : 'a/é';
    for (const key of ['a/1', 'a/1', odd, 'a/hidden', 'b', 'b', 'bb']) await versioned.put(key, Buffer.from('x'));
    await client.removeObject('versioned', 'a/hidden');
    await versioned.removeUnder('a/');
    await versioned.remove(['b']);
    expect(await client.listObjects('versioned', '', true, { IncludeVersion: true }).toArray()).toMatchObject([
      { name: 'bb' },
    ]);
  });

  it('honours presigned URLs, and nothing unsigned', async () => {
    await store.put('d/x', Buffer.from('hello'));
    const typed = await store.publicUploadLink('d/é x', 60, 'text/csv');
    const put = async (type) =>
      (await request(typed, { method: 'PUT', headers: { 'content-type': type }, body: 'a' })).status;
    expect([await put('text/html'), await put('text/csv')]).toEqual([403, 200]);
    const link = await store.privateLink('d/x', 60);
    const { status, bytes } = await request(link, { headers: { range: 'bytes=1-2' } });
    expect([status, String(bytes)]).toEqual([206, 'el']);
    expect((await request(link.split('?')[0])).status).toBe(403);
    await expect(storeWith({ ...env(), SAFELIGHT_S3_SECRET_KEY: 'wrong' }).read('d/x')).rejects.toThrow();
  });
});

describe('a store behind a network', () => {
  /** Passes requests on to MinIO, but for those that `interfere` answers. */
  const proxy = (interfere) =>
    localServer((incoming, response) => {
      if (interfere(incoming, response)) return;
      const { method, headers, url } = incoming;
      const onAnswer = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      incoming.pipe(forward(services.settings.SAFELIGHT_S3_URL + url, { method, headers }, onAnswer));
    });

  it('is asked again when it throttles or drops a connection, but not for ever', async () => {
    const tries = new Map();
    const server = await proxy((incoming, response) => {
      const name = `${incoming.method} ${incoming.url}`;
      const count = tries.set(name, (tries.get(name) ?? 0) + 1).get(name);
      if (count === 1 || name.includes('never'))
        return incoming.resume().on('end', () => response.writeHead(503).end());
      return count === 2 && incoming.destroy();
    });
    try {
      const store = storeWith({ SAFELIGHT_S3_URL: server.url });
      await store.write('e/large', Readable.from([large]));
      expect((await store.read('e/large')).equals(large)).toBe(true);
      await expect(store.put('e/never', Buffer.from('x'))).rejects.toBeInstanceOf(Unavailable);
      expect(tries.get('PUT /safelight/e/never')).toBe(4);
    } finally {
      server.close();
    }
  });

  it.each([
    ['an error inside a 200', (_, response) => response.end('<Error><Code>InternalError</Code></Error>')],
    [
      'an answer that is lost',
      (incoming) => {
        const { method, headers, url } = incoming;
        return incoming.pipe(
          forward(services.settings.SAFELIGHT_S3_URL + url, { method, headers }, () => incoming.socket.destroy()),
        );
      },
    ],
  ])('finishes an upload in parts after %s', async (name, mishap) => {
    let completions = 0;
    const server = await proxy(
      (incoming, response) =>
        incoming.method === 'POST' &&
        incoming.url.includes('uploadId') &&
        ++completions === 1 &&
        mishap(incoming, response),
    );
    const store = storeWith({ SAFELIGHT_S3_URL: server.url });
    await store.write(name, Readable.from([large])).finally(server.close);
    expect([completions, (await storeWith({}).stat(name)).size]).toEqual([2, large.length]);
  });

  it('is told the region of a new bucket', async () => {
    let body;
    const server = await proxy((incoming, response) => {
      if (incoming.method !== 'PUT') return response.writeHead(404).end();
      return (body = text(incoming).finally(() => response.end()));
    });
    await storeWith({ SAFELIGHT_S3_URL: server.url, SAFELIGHT_S3_REGION: 'eu-west-3' })
      .ensureBucket()
      .finally(server.close);
    expect(await body).toContain('<LocationConstraint>eu-west-3</LocationConstraint>');
  });
});

describe('a versioned bucket, with temporary credentials under a policy', () => {
  const published = JSON.parse(/```json\n(.*?)```/s.exec(readFileSync('docs/services.md', 'utf8'))[1]);
  const actions = published.Statement.flatMap(({ Action }) => Action);
  let client;
  beforeAll(async () => {
    const { s3Url, s3AccessKey: accessKey, s3SecretKey: secretKey } = loadSettings(settingsSchema, services.settings);
    client = new Client({
      endPoint: '127.0.0.1',
      port: Number(new URL(s3Url).port),
      useSSL: false,
      accessKey,
      secretKey,
    });
    await client.makeBucket('media');
    await client.setBucketVersioning('media', { Status: 'Enabled' });
  });
  afterEach(() => {
    for (const name of ['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN']) delete process.env[`AWS_${name}`];
  });

  async function storeWithout(...denied) {
    const Statement = published.Statement.map((part) => ({
      ...part,
      Action: part.Action.filter((name) => !denied.includes(name)),
    }));
    const { s3Url, s3AccessKey: accessKey, s3SecretKey: secretKey } = loadSettings(settingsSchema, services.settings);
    const policy = JSON.stringify({ ...published, Statement });
    const lent = await new AssumeRoleProvider({ stsEndpoint: s3Url, accessKey, secretKey, policy }).getCredentials();
    Object.assign(process.env, {
      AWS_ACCESS_KEY_ID: lent.accessKey,
      AWS_SECRET_ACCESS_KEY: lent.secretKey,
      AWS_SESSION_TOKEN: lent.sessionToken,
    });
    return storeWith({ SAFELIGHT_S3_BUCKET: 'media', SAFELIGHT_S3_ACCESS_KEY: '', SAFELIGHT_S3_SECRET_KEY: '' });
  }
  async function expectErasure(store) {
    await store.ensureBucket();
    for (const bytes of [large, Buffer.from('x')]) await store.write('files/a', Readable.from([bytes]));
    await store.abandonWrite('files/a');
    await store.removeUnder('files/');
    expect(await client.listObjects('media', 'files/', true, { IncludeVersion: true }).toArray()).toEqual([]);
  }

  it("needs no more than the manual's policy", async () => {
    const store = await storeWithout();
    expect(await store.checkPermissions()).toBeUndefined();
    await expectErasure(store);
  });

  it('still erases where unfinished uploads cannot be listed', async () =>
    expectErasure(await storeWithout('s3:ListBucketMultipartUploads')));

  // MinIO lets DeleteObject stand for DeleteObjectVersion, and ListBucket for ListBucketVersions.
  it.each(actions.filter((action) => !/DeleteObject|ListBucketVersions/.test(action)))(
    'is told when %s is denied',
    async (action) => {
      const outcome = await (await storeWithout(action)).checkPermissions().catch(String);
      expect(outcome).toMatch(
        `${action.includes('Multipart') ? '' : 'Error: '}The object store's policy denies ${action}`,
      );
    },
  );

  it('gives a link that does not depend on the credentials of the moment', async () => {
    const store = await storeWithout();
    await store.put('linked', Buffer.from('hello'));
    const link = await store.privateLink('linked', 60);
    const { status, bytes } = await request(link, { headers: { range: 'bytes=1-2' } });
    expect([status, String(bytes), new URL(link).search]).toEqual([206, 'el', '']);
    expect((await request(`${link}0`)).status).toBe(404);
  });
});

describe('with no keys', () => {
  const keyless = () => ({ ...services.settings, SAFELIGHT_S3_ACCESS_KEY: '', SAFELIGHT_S3_SECRET_KEY: '' });

  it("trades the pod's token for temporary credentials", async () => {
    const {
      SAFELIGHT_S3_URL: stsEndpoint,
      SAFELIGHT_S3_ACCESS_KEY: accessKey,
      SAFELIGHT_S3_SECRET_KEY: secretKey,
    } = services.settings;
    const lent = await new AssumeRoleProvider({ stsEndpoint, accessKey, secretKey }).getCredentials();
    const asked = [];
    const sts = await localServer(async (incoming, response) => {
      asked.push(Object.fromEntries(new URLSearchParams(await text(incoming))));
      const credentials = `<AccessKeyId>${lent.accessKey}</AccessKeyId><SecretAccessKey>${lent.secretKey}</SecretAccessKey><SessionToken>${lent.sessionToken}</SessionToken><Expiration>2100-01-01T00:00:00Z</Expiration>`;
      response.end(
        `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>${credentials}</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`,
      );
    });
    writeFileSync(join(services.folder, 'token'), 'the-token');
    const migrated = await safelight(['migrate'], {
      ...keyless(),
      SAFELIGHT_S3_BUCKET: 'by-identity',
      AWS_WEB_IDENTITY_TOKEN_FILE: join(services.folder, 'token'),
      AWS_ROLE_ARN: 'arn:aws:iam::1:role/media',
      AWS_ENDPOINT_URL_STS: sts.url,
      AWS_EC2_METADATA_DISABLED: 'true',
    }).finally(sts.close);
    expect(migrated).toMatchObject({ code: 0, stderr: '' });
    expect(asked[0]).toMatchObject({ WebIdentityToken: 'the-token', RoleArn: 'arn:aws:iam::1:role/media' });
    await storeWith({ SAFELIGHT_S3_BUCKET: 'by-identity' }).check();
  });

  it('and no identity, says what is missing', async () => {
    expect((await safelight(['migrate'], keyless())).stderr).toMatch(/needs both SAFELIGHT_S3_ACCESS_KEY and/);
  });
});
