import assert from 'node:assert/strict';
import sharp from 'sharp';
import { enterCluster } from '../cluster/support/cluster.js';
import { Release } from '../cluster/support/release.js';
import { eventually } from '../support/eventually.js';
import { lighthouse, unique } from '../support/pictures.js';
import { percentile, seconds } from './measure.js';

/** From an upload to its being found by meaning, on real pods: when the pools sleep, and when they are awake. */
export async function run() {
  await enterCluster();
  const release = new Release();
  const tenant = await release.tenant();
  const photo = await sharp(await lighthouse())
    .resize(4000)
    .jpeg()
    .toBuffer();
  const quietFor = (scaleDownAfterSeconds: number) =>
    release.patch({ pools: { embedding: { scaleDownAfterSeconds }, face: { scaleDownAfterSeconds } } });

  async function untilFound() {
    let id: string;
    const taken = await seconds(async () => {
      ({ id } = (await tenant.send(unique(photo), { config: { auto_tag: true, auto_summarize: true } })).body);
      await eventually(async () =>
        assert.equal((await tenant.get(`/v1/assets/${id}`)).body.stages.index.status, 'done'),
      );
      assert.equal((await tenant.find('a lighthouse', { mode: 'ai', assetIds: [id] })).length, 1);
    });
    await tenant.settled(id);
    return taken;
  }

  // The first pods fill the object store's copy of the models, as only the first ever do.
  await untilFound();
  const [asleep, awake] = [[], []];
  for (let round = 0; round < 3; round++) {
    await quietFor(0);
    await eventually(async () => assert.doesNotMatch(await release.kubectl('get', 'pods'), /embedding|face/));
    await quietFor(300);
    asleep.push(await untilFound());
    awake.push(await untilFound());
  }
  const figures = { asleepSeconds: percentile(asleep, 0.5), awakeSeconds: percentile(awake, 0.5) };
  return { figures, ratios: { asleep: figures.asleepSeconds / figures.awakeSeconds } };
}
