import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { sql } from '#platform';
import type { Client } from '../support/client.js';
import { localServer } from '../support/local-server.js';
import { makeMedia } from '../support/media.js';
import { unique } from '../support/pictures.js';
import { samplesFolder } from '../support/samples.js';
import type { Stack } from '../support/stack.js';
import { needSamples, percentile, withBaseline, withStack } from './measure.js';
import { cameraPhotos, everyStage, withAllModels } from './photos.js';

/** An upload that takes longer than this is counted as taking this long, and ends the trials of its case. */
const limitSeconds = 45;
const trials = 5;

/** Seconds from sending a photo until it is searchable, and until it is `completed`. */
async function timeUpload(tenant: Client, photo: Buffer) {
  const began = performance.now();
  const { id } = (await tenant.send(unique(photo), { config: everyStage })).body;
  const times = { searchable: limitSeconds, completed: limitSeconds };
  for (let elapsed = 0; elapsed < times.completed; await sleep(50)) {
    const { status, stages } = (await tenant.get(`/v1/assets/${id}`)).body;
    elapsed = (performance.now() - began) / 1000;
    if (stages.index?.status === 'done') times.searchable = Math.min(times.searchable, elapsed);
    if (status !== 'completed') continue;
    assert.equal(stages.summarize.status, 'done');
    times.completed = elapsed;
  }
  return times;
}

/** Runs `work` with the workers stopped, so that all that it sends is still waiting afterwards. */
async function whileStopped(stack: Stack, work: () => Promise<unknown>) {
  const workers = ['core', 'embedding', 'extras'].map((name) => stack.pidOf(name));
  for (const pid of workers) process.kill(pid, 'SIGSTOP');
  await work().finally(() => workers.forEach((pid) => process.kill(pid, 'SIGCONT')));
}

async function measure(stack: Stack, photo: Buffer, library: Buffer[], video: Buffer) {
  const [small, large] = [await stack.tenant(), await stack.tenant()];
  const figures: Record<string, number> = {};
  async function trial(name: string, tenant: Client, leastUnfinished: number) {
    const times = [];
    while (times.length < trials && !times.some(({ completed }) => completed >= limitSeconds)) {
      // Long enough for the other work to have filled the cores again.
      await sleep(4000);
      times.push(await timeUpload(tenant, photo));
    }
    const unfinished = await stack.query(
      sql`SELECT FROM asset WHERE tenant_id = ${large.connection.orgId} AND status IN ('queued', 'active')`,
    );
    assert.ok(unfinished.length >= leastUnfinished, `the load of ${name} ended before the trials did`);
    for (const point of ['searchable', 'completed'])
      figures[`${name}.${point}Seconds`] = percentile(
        times.map((time) => time[point]),
        0.5,
      );
  }

  await small.upload(unique(photo), { config: everyStage });
  await trial('quiet', small, 0);

  const origin = await localServer((_, response) => {
    const drip = setInterval(() => response.write('x'), 500);
    response.writeHead(200, { 'content-type': 'text/plain' }).on('close', () => clearInterval(drip));
  });
  for (let index = 0; index < 40; index++)
    assert.ok((await large.post('/v1/assets', { url: `${origin.url}/${index}.txt` })).status < 300);
  await trial('slowUrls', small, 40);
  origin.close();
  await stack.idle(large);
  await stack.idle(small);

  const { id } = (await large.send(video, { name: 'hour.mp4', config: everyStage })).body;
  await trial('video', small, 1);
  await large.delete(`/v1/assets/${id}?force=true`);

  await whileStopped(stack, () =>
    pLimit(4).map(Array(2000).keys(), async (index) => {
      const sent = await large.send(unique(library[index % library.length]), { config: everyStage });
      assert.equal(sent.status, 201);
    }),
  );
  await trial('photos', small, 1500);
  await trial('ownImport', large, 1500);
  return figures;
}

/** The median time of one camera photo with every default stage: on a quiet system, and behind each kind of load. */
export async function run() {
  needSamples();
  const env = { ...(await withAllModels()), SAFELIGHT_ALLOW_PRIVATE_HOSTS: '127.0.0.1' };
  const library = await cameraPhotos();
  const photo = library.at(-2);
  const video = await makeMedia(
    `-f lavfi -i testsrc2=s=640x360:r=10 -stream_loop -1 -i ${samplesFolder}/av/speech-english-7s.wav -t 3600 -preset ultrafast -crf 38 -ac 1 -b:a 32k`,
    'mp4',
  );
  const versions = {
    main: await withStack((stack) => measure(stack, photo, library, video), env),
    baseline: await withBaseline((stack) => measure(stack, photo, library, video), env),
  };

  const [figures, ratios]: Record<string, number>[] = [{}, {}];
  for (const [version, times] of Object.entries(versions))
    for (const [name, seconds] of Object.entries(times)) figures[`${version}.${name}`] = seconds;
  const loads = ['slowUrls', 'photos', 'video', 'ownImport'];
  for (const load of loads) {
    const over = (point: string) => figures[`main.${load}.${point}Seconds`] / figures[`main.quiet.${point}Seconds`];
    [ratios[load], ratios[`${load}ToSearchable`]] = [over('completed'), over('searchable')];
  }
  return { figures, ratios: { slowdown: Math.max(...loads.map((load) => ratios[load])), ...ratios } };
}
