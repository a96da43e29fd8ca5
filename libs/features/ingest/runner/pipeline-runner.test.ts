import { NotFound } from '#platform';
import { PipelineRunner } from './pipeline-runner.js';

/** Runs a job of one stage, which fails for the file `old`. `fileIds` are the asset's files at each reading. */
async function run(fileIds) {
  const ran = [];
  const step = { stage: 'stream', queue: 'hls' };
  const execute = async (_, { asset, state }) => {
    ran.push(asset.fileId);
    if (asset.fileId === 'old') throw new NotFound('It has gone');
    return { step, state, result: {} };
  };
  const inputs = { clear: async () => ran.push('cleared'), [Symbol.asyncDispose]: async () => {} };
  const target = {
    steps: [step],
    read: async () => ({ asset: { fileId: fileIds.shift() }, states: { stream: { status: 'pending', queue: 'hls' } } }),
    record: async () => undefined,
  };
  await new PipelineRunner({ create: () => inputs }, { execute }).run(
    { queue: 'hls', checkpoint: (save) => save() },
    target,
  );
  return ran;
}

it("does not blame a new file for a stage's failure on the file that it has replaced", async () =>
  expect((await run(['old', 'new'])).slice(0, 3)).toEqual(['old', 'cleared', 'new']));

it('fails where the file is still the same', () => expect(run(['old', 'old'])).rejects.toThrow('It has gone'));
