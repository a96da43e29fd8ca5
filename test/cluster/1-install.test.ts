import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { harmlessNoise } from '../support/clamd.js';
import { Client, request } from '../support/client.js';
import { openStream } from '../support/event-stream.js';
import { eventually } from '../support/eventually.js';
import { lighthouse } from '../support/pictures.js';
import { hubUrl } from './support/hub.js';
import { offline, Release, withIngress } from './support/release.js';

const release = new Release();

it('goes from an install with the default values to a search and a render, by the commands of its notes', async () => {
  const notes = await release.apply(offline);
  const photo = sharp(await lighthouse()).jpeg();
  writeFileSync(join(release.folder, 'photo.jpg'), await photo.toBuffer());
  const commands = notes.split('NOTES:')[1].match(/^ {2}\S.*/gm);
  // The port-forwards outlive the shell.
  const script = commands.map((line) => line.replace(/&$/, '> /dev/null 2>&1 & echo "forwarding $!"'));
  const printed = await release.shell(`${script.join('\n')}\necho; echo "key $KEY"`);
  try {
    const apiKey = /^key (.*)/m.exec(printed)[1];
    const tenant = new Client({ baseUrl: 'http://127.0.0.1:8080', cdnUrl: 'http://127.0.0.1:8081', apiKey });
    const asset = await tenant.settled(JSON.parse(/^\{.*/m.exec(printed)[0]).id);
    for (const stage of ['scan', 'exif', 'embed', 'faces', 'ocr', 'summarize'])
      expect([stage, asset.stages[stage]]).toEqual([stage, { status: 'done' }]);
    expect(await tenant.find('a lighthouse', { mode: 'ai' })).toEqual(['photo.jpg']);
    expect((await request(`${asset.url}?w=120&fmt=avif&txt=灯台`)).headers.get('content-type')).toBe('image/avif');
  } finally {
    for (const [, pid] of printed.matchAll(/^forwarding (\d+)/gm)) process.kill(Number(pid));
  }
});

it('has restarted no container, and has asked the hub for each file once', async () => {
  const { items } = await release.api.list('Pod');
  const containers = items.flatMap(({ status }) => [
    ...(status.initContainerStatuses ?? []),
    ...status.containerStatuses,
  ]);
  expect(containers.filter(({ restartCount }) => restartCount > 0)).toEqual([]);
  const downloads = String((await request(`${hubUrl}/downloads`)).bytes).split('\n');
  expect(downloads).toEqual([...new Set(downloads)]);
});

describe('behind Traefik', () => {
  let tenant;
  beforeAll(async () => {
    // The pool would otherwise load its models again, for nothing.
    await release.apply(withIngress, '--set', 'pipeline.pools.embedding.paused=true');
    await release.settle();
    await release.apply(withIngress);
    tenant = await release.tenant();
  });

  it('takes an upload of 200 MB, announces it on an event stream, and gives it back', async () => {
    const stream = await openStream(tenant);
    const bytes = harmlessNoise(200e6);
    const { id, stages } = await tenant.store(bytes, { name: 'archive.bin' });
    expect(stages.scan).toEqual({ status: 'done' });
    await eventually(() => expect(JSON.stringify(stream.events)).toMatch(`"asset.processed"`)).finally(stream.close);
    expect(hash('sha256', (await tenant.get(`/v1/assets/${id}/download`)).bytes)).toBe(hash('sha256', bytes));
  });
});
