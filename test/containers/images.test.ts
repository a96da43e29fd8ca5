import { once } from 'node:events';
import { createServer } from 'node:https';
import { join } from 'node:path';
import sharp from 'sharp';
import { DataFolder, freePort } from '#local-stack';
import { externalServices, startCluster } from '../operator/support/cluster.js';
import { chart } from '../operator/support/control-plane.js';
import { Kubelet } from '../operator/support/kubelet.js';
import { selfSigned } from '../support/certificate.js';
import { eicar, startClamd } from '../support/clamd.js';
import { Client, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { makeMedia, makePdf } from '../support/media.js';
import { jpeg, lighthouse } from '../support/pictures.js';
import { caseFile, describeWithSamples } from '../support/samples.js';
import { firstFrame, transcoded } from '../support/video.js';
import { startSeaweedFs } from '../support/seaweedfs.js';
import { prepareTestModels } from '../support/test-models.js';
import { claims, PodContainer } from './support/pod-container.js';
import { hubVariables, machineCertificates, podman } from './support/podman.js';
import { buildProduct, image } from './support/product-image.js';

const everything = { auto_tag: true, auto_summarize: true };
let cluster, kubelet, api, store, clamd, clamdPort, certificate, tenant;

const podOf = (name) => kubelet.ready(name)[0];
const conditionOf = async (type) =>
  (await api.get('MediaPipeline', 'main')).status.conditions.find((condition) => condition.type === type);
/** What a port-forward or an ingress would do with a link. */
const fromOutside = (url) => url.replace('http://api.test', tenant.connection.baseUrl);
const unfinished = ({ stages }) =>
  Object.entries(stages).filter(([, { status }]) => status === 'failed' || status === 'pending');

beforeAll(async () => {
  await buildProduct();
  await podman('image', 'prune', '--force', '--filter', 'until=24h');
  claims.set('test-models', await prepareTestModels());

  cluster = await startCluster();
  store = await startSeaweedFs(new DataFolder(join(cluster.folder, 'store')));
  const external = await externalServices(cluster.plane, 'media', { ...cluster.services.settings, ...store.settings });
  ({ api } = external);
  certificate = await selfSigned(cluster.folder);
  await cluster.plane.kubectl(
    '-n',
    'media',
    'create',
    'configmap',
    'our-ca',
    `--from-file=roots.pem=${cluster.plane.file('roots.pem', certificate.cert + machineCertificates())}`,
  );
  clamdPort = await freePort();
  const values = {
    ...external.values,
    image: { repository: 'localhost/safelight' },
    api: { replicas: 1 },
    urls: { api: 'http://api.test' },
    clamav: { enabled: false, external: { url: `tcp://127.0.0.1:${clamdPort}` } },
    privateCa: { configMap: 'our-ca', key: 'roots.pem' },
    // Pods fetch every other model from the hub, as they do by default.
    extraVolumes: [{ name: 'test-models', persistentVolumeClaim: { claimName: 'test-models' } }],
    extraVolumeMounts: [{ name: 'test-models', mountPath: '/test-models', readOnly: true }],
    settings: { ...hubVariables, SAFELIGHT_MODELS: '/test-models' },
    // One machine cannot carry more.
    pipeline: {
      pools: Object.fromEntries(
        ['core', 'render', 'embedding', 'face', 'hls'].map((pool) => [pool, { maxReplicas: 1 }]),
      ),
    },
  };
  kubelet = new Kubelet(cluster.plane, ['media'], { [image]: { Runner: PodContainer } });
  const install = [
    'install',
    'safelight',
    chart,
    '-n',
    'media',
    '-f',
    cluster.plane.file('values.json', JSON.stringify(values)),
  ];
  const notes = await cluster.plane.helm(...install);
  await eventually(() => expect(['api', 'operator', 'core', 'edge'].filter((name) => !podOf(name))).toEqual([]), 240);
  const apiKey = (await podOf('api').exec('sh', '-c', /exec deploy\/safelight-api -- (.*)\)/.exec(notes)[1])).trim();
  tenant = new Client({ baseUrl: `http://${podOf('api').ip}:8080`, cdnUrl: `http://${podOf('edge').ip}:8080`, apiKey });
}, 2_400_000);

afterAll(async () => {
  for (const { name, output } of kubelet?.pods.values() ?? []) {
    const faults = output.split('\n').filter((line) => line && !/^(Applied |\{"level":"(info|warn)")/.test(line));
    if (faults.length > 0) console.error(`${name}:\n${faults.slice(-20).join('\n')}`);
  }
  await kubelet?.stop();
  await Promise.all([clamd?.stop(), store?.stop()]);
  await cluster?.stop();
});

it('says in its status that clamd is missing, holds uploads back, and goes on when it comes', async () => {
  const { id } = (await tenant.send(eicar)).body;
  await eventually(async () =>
    expect(await conditionOf('Ready')).toMatchObject({
      status: 'False',
      message: expect.stringMatching(/cannot reach clamd.*signatures/),
    }),
  );
  clamd = await startClamd(clamdPort);
  expect((await tenant.settled(id)).status).toBe('infected');
  await eventually(async () => expect((await conditionOf('Ready')).status).toBe('True'));
});

it('takes a photo through every default stage, to search and render', async () => {
  const asset = await tenant.upload(
    await sharp(await lighthouse())
      .jpeg()
      .toBuffer(),
    { name: 'coast.jpg', config: everything },
  );
  expect(unfinished(asset)).toEqual([]);
  for (const stage of ['scan', 'exif', 'embed', 'faces', 'ocr', 'summarize'])
    expect([stage, asset.stages[stage]]).toEqual([stage, { status: 'done' }]);
  expect(await tenant.find('a lighthouse', { mode: 'ai' })).toEqual(['coast.jpg']);
  expect(await tenant.picture(asset, 'w=120&fmt=avif&txt=灯台')).toMatchObject({ width: 120 });
});

it('takes a video to search, a frame and a stream whose segments need no public store', async () => {
  const video = await makeMedia('-f lavfi -i smptebars=s=640x360:d=3 -f lavfi -i sine=d=3 -pix_fmt yuv420p', 'mp4');
  const asset = await tenant.upload(video, { name: 'bars.mp4' });
  expect(unfinished(asset)).toEqual([]);
  expect(await tenant.find('television colour bars', { mode: 'ai' })).toEqual(['bars.mp4']);
  expect((await tenant.picture(asset, 'w=160&time=1')).size).toBe('160x90');

  await tenant.post(`/v1/assets/${asset.id}/adaptive-stream`);
  const segment = await eventually(
    async () => /^http.*/m.exec((await tenant.get(`/v1/assets/${asset.id}/stream/rung0.m3u8`)).bytes.toString())[0],
  );
  const { status, bytes } = await request(tenant.connection.cdnUrl + segment.slice(new URL(segment).origin.length), {
    headers: { range: 'bytes=0-187' },
  });
  expect([status, bytes.length, bytes[0]]).toEqual([206, 188, 0x47]);
});

it('takes a PDF, sent by a presigned link, to search and a page', async () => {
  const { url, key } = (await tenant.get('/v1/assets/presigned?filename=lease.pdf&contentType=application/pdf')).body;
  await request(fromOutside(url), {
    method: 'PUT',
    body: makePdf(['Contents', 'The tenant pays the rent to the landlord every month.']),
  });
  const asset = await tenant.settled(
    (await tenant.post('/v1/assets', { s3Key: key, config: { auto_summarize: false } })).body.id,
  );
  expect(unfinished(asset)).toEqual([]);
  expect([await tenant.find('landlord'), await tenant.find('paying monthly rent', { mode: 'ai' })]).toEqual([
    ['lease.pdf'],
    ['lease.pdf'],
  ]);
  expect((await tenant.picture(asset, 'w=350&page=2')).size).toBe('350x150');
});

describeWithSamples("cameras' and offices' files", () => {
  it('takes a HEIC to search and render', async () => {
    const asset = await tenant.upload('formats/iphone13-rotated-kitchen.heic');
    expect(unfinished(asset)).toEqual([]);
    expect(await tenant.find('a kitchen', { mode: 'ai' })).toContain(asset.originalName);
    expect(await tenant.picture(asset, 'w=300')).toMatchObject({ width: 300, format: 'jpeg' });
  });

  it('tone-maps a frame of an HDR video', async () => {
    const asset = await tenant.store('av/video-iphone-rotated-dolby-vision.mov');
    expect((await tenant.picture(asset, 'w=90')).size).toBe('90x160');
  });

  it('transcodes and cuts a video to each format', async () => {
    const asset = await tenant.store(caseFile('ts-seek.m2ts'));
    for (const format of ['mp4', 'webm', 'gif']) {
      const { bytes } = await transcoded(
        `${tenant.connection.cdnUrl}/render/${asset.id}?fmt=${format}&start=2.5&end=4&w=80&txt=a`,
      );
      expect([format, (await firstFrame(bytes)).colourAt(0.1, 0.1)]).toEqual([format, 'blue']);
    }
  });

  it('decodes the rarer pictures', async () => {
    for (const name of ['raw-unread.dng', 'jxl.jxl', 'hdr-still.avif', 'apng.png', 'fax-dpi.tif'])
      expect([name, (await tenant.picture(await tenant.store(caseFile(name)), 'w=48&fmt=webp')).width]).toEqual([
        name,
        48,
      ]);
  });

  it('reads the text of office files, books and e-mail', async () => {
    const expected = { 'docx-tracked.docx': 'is 950 pounds', 'epub.epub': 'cormorants', 'email.eml': 'Wärmepumpe' };
    for (const [name, text] of Object.entries(expected))
      expect((await tenant.store(caseFile(name))).ai.text).toContain(text);
  });

  it("shows an office file's page", async () => {
    expect((await tenant.picture(await tenant.store('documents/writer-document.odt'), 'w=200')).width).toBe(200);
  });
});

it('runs under an init, as its user, with its share of the cores and its private CA', async () => {
  const probe =
    'cat /proc/1/comm; id -u; echo $SAFELIGHT_CPUS; touch /app/x 2>&1 | grep -o Read-only; grep CapEff /proc/self/status';
  expect(await podOf('core').exec('sh', '-c', probe)).toBe('tini\n1000\n1\nRead-only\nCapEff:\t0000000000000000\n');

  const server = createServer(certificate, (_, response) => response.end('trusted')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const script = `console.log(await (await fetch('https://localhost:${server.address().port}')).text())`;
  const answers = Promise.all(
    ['api', 'operator', 'edge'].map((name) => podOf(name).exec('node', '--input-type=module', '-e', script)),
  );
  expect(await answers.finally(() => server.close())).toEqual(Array(3).fill('trusted\n'));
});

it("makes a backup in the API's pod, with a pg_dump as new as the chart's server", async () => {
  const api = podOf('api');
  expect(await api.exec('node', 'bin/safelight.js', 'backup', '/tmp/backup')).toMatch(/^Backed up/);
  expect(await api.exec('pg_restore', '--list', '/tmp/backup/database.dump')).toMatch(/TABLE DATA public asset /);
  expect(await api.exec('psql', '--version')).toMatch(/ 18\./);
});

it("passes the doctor in the API's pod", async () => {
  await tenant.store(await jpeg());
  const { checks } = JSON.parse(await podOf('api').exec('node', 'bin/safelight.js', 'doctor', '--json'));
  expect(
    checks
      .filter(({ name }) => /clamd|ffmpeg|poppler|libreoffice|notifications|data/.test(name))
      .map(({ state }) => state),
  ).toEqual(Array(6).fill('ok'));
});

it('never restarted a container, and stops each within its grace period', async () => {
  await cluster.plane.helm('uninstall', 'safelight', '-n', 'media');
  await eventually(async () => expect((await api.list('Pod')).items).toEqual([]));
  const pods = [...kubelet.pods.values()];
  expect(
    pods.map(({ name, output, killed, child }) => [
      name,
      output.match(/"msg":"started"/g)?.length,
      killed,
      child.exitCode,
    ]),
  ).toEqual(pods.map(({ name }) => [name, 1, false, 0]));
});
