import { sql } from '#platform';
import { run } from '../operator/support/tools.js';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { fillLibrary } from '../support/library.js';
import { makeMedia } from '../support/media.js';
import { jpeg, solid } from '../support/pictures.js';
import { programOf, releases } from '../support/release.js';
import { safelight, Stack } from '../support/stack.js';
import { transcoded } from '../support/video.js';

const commits = process.env.UPGRADE_FROM?.split(',') ?? releases;

const notice = 'The harbour bridge is closed to all traffic for three weeks, while its cables are replaced.';
const passageModel = 'ibm-granite/granite-embedding-107m-multilingual';

/** Files that 0.1 kept less of, or misread. */
async function storeAwkwardFiles(tenant) {
  await tenant.upload(Buffer.from(notice), { name: 'notice' });
  await tenant.store(Buffer.from('ذَهَبَ إِلَى الْمَدْرَسَةِ'), { name: 'vowels' });
  await tenant.store(await solid(64, 48, 'yellow').png().toBuffer(), { name: 'lemon' });
  const store = async (options, extension) =>
    tenant.store(await makeMedia(`-f lavfi -i ${options}`, extension), { name: `a.${extension}` });
  const files = {
    jxl: await store('color=red:s=64x48 -frames:v 1', 'jxl'),
    avif: await store('testsrc=s=64x48:d=1:r=3 -c:v libaom-av1 -pix_fmt yuv420p', 'avif'),
    dark: await store('color=red:s=64x48:d=4,fade=in:st=1:d=0.1', 'ts'),
    located: await store('testsrc=s=64x48:d=1 -metadata location=+48.8584+002.2945/', 'mp4'),
  };
  await tenant.render(files.dark, 'w=20');
  return files;
}

/** Leaves two ingests and a stream unfinished, by freezing the workers until `meanwhile` has ended. */
async function queueJobs(stack, tenant, video, meanwhile) {
  const frozen = [];
  const freeze = (name) => {
    frozen.push(stack.pidOf(name));
    process.kill(frozen.at(-1), 'SIGSTOP');
  };
  try {
    freeze('embedding');
    freeze('extras');
    const analysed = (await tenant.send(await jpeg())).body.id;
    await eventually(async () =>
      expect((await tenant.get(`/v1/assets/${analysed}`)).body.stages.exif.status).toBe('done'),
    );
    const { jobId } = (await tenant.post(`/v1/assets/${video.id}/adaptive-stream`)).body;
    freeze('core');
    const unbegun = (await tenant.send(await jpeg())).body.id;
    await meanwhile();
    return { assetIds: [analysed, unbegun], jobId };
  } finally {
    for (const pid of frozen) process.kill(pid, 'SIGKILL');
  }
}

async function expectOpened(tenant, files, { assetIds, jobId }) {
  // At once, while a video of 0.1 has yet to be probed again.
  const { status, bytes } = await transcoded(`${tenant.connection.cdnUrl}/render/${files.located.id}`);
  expect([status, bytes.includes('48.858')]).toEqual([200, false]);
  expect((await tenant.render(files.dark, 'fmt=mp4&start=2')).status).toBe(200);
  for (const id of assetIds)
    expect(await tenant.settled(id)).toMatchObject({ status: 'completed', stages: { index: { status: 'done' } } });
  await eventually(async () => expect((await tenant.get(`/v1/jobs/${jobId}`)).body.status).toBe('completed'));
  expect(await tenant.find('المدرسة')).toEqual(['vowels']);
  expect(await tenant.find('', { filters: { color: 'yellow', type: 'image/png' } })).toEqual(['lemon']);
}

it.each(commits)(
  'opens what %s has stored and backed up, and finishes the jobs that it has queued',
  async (commit) => {
    const [stack, empty] = [new Stack(), new Stack()];
    const backup = stack.data.path('../backup');
    const program = await programOf(commit);
    try {
      await stack.start({ program });
      const tenant = new Client(stack.connection);
      const library = await fillLibrary(tenant);
      const other = await stack.tenant('organization', 'other');
      const files = await storeAwkwardFiles(other);
      const [{ active: pictureModel }] = await stack.query(sql`SELECT active FROM picture_space`);
      const queued = await queueJobs(stack, other, files.dark, () =>
        run(process.execPath, [program, 'backup', '--data', stack.data.root, backup]),
      );
      await stack.stop();

      const upgradedAt = new Date();
      await stack.start({ port: Number(new URL(tenant.connection.baseUrl).port) });
      await expectOpened(other, files, queued);
      await library.expectAt(stack.connection, { upgraded: true });
      expect(stack.connection.apiKey).toBe(tenant.connection.apiKey);

      // Its passages move to the multilingual model, and are found all the while. Its pictures keep their model.
      const byMeaning = (query) => other.find(query, { mode: 'ai', filters: { type: 'text' } });
      for (let models = []; models.join() !== `${pictureModel},${passageModel}`;) {
        expect(await byMeaning('bridge closed for repairs')).toEqual(['notice']);
        const rows = await stack.query(sql`SELECT DISTINCT model FROM asset_vector, pg_sleep(1) ORDER BY model`);
        models = rows.map(({ model }) => model);
      }
      expect(await byMeaning('Sperrung der Hafenbrücke')).toEqual(['notice']);

      await stack.admin('reprocess', '--org', 'other');
      await stack.idle(other);
      expect([
        (await other.picture(files.jxl, 'w=32')).size,
        (await other.picture(files.avif, 'w=32&fmt=png')).size,
        (await other.picture(files.dark, 'w=20')).colourAt(0.5, 0.5),
      ]).toEqual(['32x24', '32x24', 'red']);
      expect(await stack.query(sql`SELECT name, error FROM job WHERE failed_at > ${upgradedAt}`)).toEqual([]);
      await stack.stop();

      await empty.start();
      expect(await safelight(['restore', '--data', empty.data.root, backup])).toMatchObject({ code: 0, stderr: '' });
      await expectOpened(new Client({ ...empty.connection, apiKey: other.connection.apiKey }), files, queued);
      await library.expectAt(empty.connection, { upgraded: true });
    } finally {
      await Promise.all([stack.destroy(), empty.destroy()]);
    }
  },
  900_000,
);
