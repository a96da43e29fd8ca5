import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { sql } from '#platform';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { fillLibrary } from '../support/library.js';
import { makeMedia } from '../support/media.js';
import { jpeg } from '../support/pictures.js';
import { programOf, releases } from '../support/release.js';
import { safelight, Stack } from '../support/stack.js';

const commits = process.env.UPGRADE_FROM?.split(',') ?? releases;

it.each(commits)(
  'opens what %s has stored and backed up, and finishes the jobs that it has queued',
  async (commit) => {
    const [stack, empty] = [new Stack(), new Stack()];
    const backup = stack.data.path('../backup');
    const program = await programOf(commit);
    try {
      await stack.start({ program });
      const [tenant, port] = [new Client(stack.connection), Number(new URL(stack.connection.baseUrl).port)];
      const library = await fillLibrary(tenant);
      await promisify(execFile)(process.execPath, [program, 'backup', '--data', stack.data.root, backup]);
      const notice = 'The harbour bridge is closed to all traffic for three weeks, while its cables are replaced.';
      const other = await stack.tenant('organization', 'other');
      await other.upload(Buffer.from(notice), { name: 'notice' });
      await other.store(Buffer.from('ذَهَبَ إِلَى الْمَدْرَسَةِ'), { name: 'vowels' });
      // The first release reads none of these three rightly.
      const misread = [
        await other.store(await makeMedia('-f lavfi -i color=red:s=64x48 -frames:v 1', 'jxl'), { name: 'a.jxl' }),
        await other.store(
          await makeMedia('-f lavfi -i testsrc=s=64x48:d=1:r=3 -c:v libaom-av1 -pix_fmt yuv420p', 'avif'),
        ),
        await other.store(await makeMedia('-f lavfi -i color=red:s=64x48:d=4,fade=in:st=1:d=0.1', 'ts'), {
          name: 'dark',
        }),
      ];
      await other.render(misread[2], 'w=20');
      const worker = stack.pidOf('embedding');
      process.kill(worker, 'SIGSTOP');
      const queued = await other.send(await jpeg()).finally(() => process.kill(worker, 'SIGKILL'));
      await stack.stop();

      await stack.start({ port });
      await library.expectAt(stack.connection, { upgraded: true });
      expect(stack.connection.apiKey).toBe(tenant.connection.apiKey);
      expect((await other.settled(queued.body.id)).stages.index.status).toBe('done');

      // Its passages move to the multilingual model, and are found all the while. Its pictures keep their model.
      const byMeaning = (query) => other.find(query, { mode: 'ai', filters: { type: 'text' } });
      for (
        let models = [];
        models.join() !== 'google/siglip-base-patch16-224,ibm-granite/granite-embedding-107m-multilingual';
      ) {
        expect(await byMeaning('bridge closed for repairs')).toEqual(['notice']);
        models = (await stack.query(sql`SELECT DISTINCT model FROM asset_vector, pg_sleep(1) ORDER BY model`)).map(
          ({ model }) => model,
        );
      }
      expect(await byMeaning('Sperrung der Hafenbrücke')).toEqual(['notice']);

      expect(await other.find('المدرسة')).toEqual(['vowels']);
      expect((await other.render(misread[2], 'fmt=mp4&start=2')).status).toBe(200);
      await stack.admin('reprocess', '--org', 'other');
      await stack.idle(other);
      expect([
        (await other.picture(misread[0], 'w=32')).size,
        (await other.picture(misread[1], 'w=32&fmt=png')).size,
        (await other.picture(misread[2], 'w=20')).colourAt(0.5, 0.5),
      ]).toEqual(['32x24', '32x24', 'red']);

      // Its rows move to the newer tables in the background, some minutes after an upgrade, and look the same there.
      await stack.query(sql`UPDATE legacy_cursor SET not_before = now()`);
      await eventually(async () =>
        expect(await stack.query(sql`SELECT id FROM asset WHERE stages <> '{}' OR pages IS NOT NULL`)).toEqual([]),
      );
      await library.expectAt(stack.connection, { upgraded: true });
      await stack.stop();

      await empty.start();
      expect(await safelight(['restore', '--data', empty.data.root, backup])).toMatchObject({ code: 0, stderr: '' });
      await library.expectAt(empty.connection, { upgraded: true });
    } finally {
      await Promise.all([stack.destroy(), empty.destroy()]);
    }
  },
  900_000,
);
