import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { sql } from '#platform';
import { quick } from '../support/client.js';
import { noise, unique } from '../support/pictures.js';
import type { Stack } from '../support/stack.js';
import { timeBareIngest } from './bare-ingest.js';
import { cpuSeconds, needSamples, withBaseline, withStack } from './measure.js';
import { cameraPhotos, everyStage, withAllModels } from './photos.js';

interface Work {
  files: Buffer[];
  config: object;
  /** The stages that must be done for the time to count. */
  stages: string[];
}

/** Seconds from the first upload, four at a time, until the first and the last are `completed`. */
async function timeImport(stack: Stack, { files, config, stages }: Work) {
  const tenant = await stack.tenant();
  const [began, cpuBefore] = [performance.now(), cpuSeconds(stack.process.pid)];
  const ids = pLimit(4).map(files, async (file) => (await tenant.send(unique(file), { config })).body.id);
  const times = { first: 0, last: 0, cpu: 0 };
  await stack.withDatabase(async (database) => {
    const ended = sql`SELECT count(*) FROM asset
      WHERE tenant_id = ${tenant.connection.orgId} AND status NOT IN ('queued', 'active')`;
    for (let count = 0; count < files.length; await sleep(100)) {
      count = Number((await database.row<{ count: number }>(ended)).count);
      times.last = (performance.now() - began) / 1000;
      if (count > 0) times.first ||= times.last;
    }
  });
  times.cpu = cpuSeconds(stack.process.pid) - cpuBefore;
  for (const id of await ids) {
    const asset = await tenant.settled(id);
    for (const stage of stages) assert.equal(asset.stages[stage].status, 'done', stage);
  }
  await stack.idle(tenant);
  return times;
}

/** Imports through the whole system, beside the latest release and beside the same work with no services. */
export async function run() {
  needSamples();
  const [photos, env] = [await cameraPhotos(), await withAllModels()];
  const analysed = ['index', 'labels', 'faces', 'expressions', 'ocr'];
  const works: Record<string, Work> = {
    all: { files: photos, config: everyStage, stages: [...analysed, 'summarize'] },
    noSummaries: { files: photos, config: { ...everyStage, auto_summarize: false }, stages: analysed },
    small: {
      files: Array(300).fill(await noise(320, 240).blur(2).jpeg().toBuffer()),
      config: { ...quick, vectorize: false },
      stages: ['proxies', 'exif', 'quality'],
    },
  };

  const figures: Record<string, number> = { photos: photos.length };
  const measure = async (stacks: Record<string, Stack>) => {
    for (const [name, work] of Object.entries(works)) {
      // This loads the models, and warms the compilers.
      const warmUp = { ...work, files: work.files.slice(-Math.ceil(work.files.length / 8)) };
      for (const stack of Object.values(stacks)) await timeImport(stack, warmUp);
      for (const [version, stack] of Object.entries(stacks))
        for (const [figure, seconds] of Object.entries(await timeImport(stack, work)))
          figures[`${name}.${version}.${figure}Seconds`] = seconds;
    }
    return stacks.main.settings;
  };
  const settings = await withStack((main) => withBaseline((baseline) => measure({ main, baseline }), env), env);
  Object.assign(figures, await timeBareIngest(settings, photos));

  const speedup = (name: string, figure = 'last') =>
    figures[`${name}.baseline.${figure}Seconds`] / figures[`${name}.main.${figure}Seconds`];
  return {
    figures,
    ratios: {
      speedup: speedup('all'),
      firstSpeedup: speedup('all', 'first'),
      noSummariesSpeedup: speedup('noSummaries'),
      smallFilesSpeedup: speedup('small'),
      efficiency: figures['all.bareSeconds'] / figures['all.main.lastSeconds'],
    },
  };
}
