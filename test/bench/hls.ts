import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeMedia, mediaPath } from '../support/media.js';
import { mean, seconds, withStack } from './measure.js';
import { bareSeconds } from './video.js';

const duration = 15;

/** From the request to a finished stream, beside ffmpeg making the same ladder from a local file. */
export async function run() {
  process.env.PATH = mediaPath;
  const bytes = await makeMedia(
    `-f lavfi -i testsrc2=s=1920x1080:r=30:d=${duration} -f lavfi -i sine=d=${duration} -preset ultrafast`,
    'mp4',
  );

  return withStack(async (stack) => {
    const tenant = await stack.tenant();
    const { id } = await tenant.store(bytes);
    const system = async () => {
      const { jobId } = (await tenant.post(`/v1/assets/${id}/adaptive-stream`, { force: true })).body;
      for (let status; status !== 'completed'; await sleep(200))
        assert.notEqual(({ status } = (await tenant.get(`/v1/jobs/${jobId}`)).body).status, 'failed');
    };
    const [ours, theirs] = [[], []];
    for (let round = 0; round < 3; round++) {
      theirs.push(await bareSeconds(bytes, { format: 'm3u8' }));
      ours.push(await seconds(system));
    }
    return {
      figures: { videoSeconds: duration, systemSeconds: mean(ours), bareSeconds: mean(theirs) },
      ratios: { overhead: mean(ours) / mean(theirs) },
    };
  });
}
