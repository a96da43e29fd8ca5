import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { hasOpenJob } from '#jobs';
import { loadSettings, settingsSchema, VectorIndex } from '#platform';
import { changeProgress, copyVectors, readSpaceState, requestRebuild, VectorRepository } from '#vectors';
import { withDatabase } from '../deployment.js';
import { example } from '../options.js';

export function reindexCommand(): Command {
  return new Command('reindex')
    .description('Copy every vector from PostgreSQL into Milvus again. No model runs, and search goes on')
    .addHelpText('after', example('safelight admin reindex'))
    .action((_, command: Command) =>
      withDatabase(command, async (database) => {
        const vectors = new VectorRepository(database);
        const total = await requestRebuild(database, vectors, await vectors.models());
        console.error(`The workers are copying ${total} vectors. They go on if you stop this command.`);
        while (await hasOpenJob(database, 'vectors.rebuild')) await sleep(500);
        console.log(`Reindexed ${total} vectors`);
      }),
    );
}

export function moveVectorsCommand(): Command {
  return new Command('move-vectors')
    .description(
      'Fill another Milvus with every vector, while search goes on. Its token is read from SAFELIGHT_MILVUS_TOKEN',
    )
    .argument('<url>')
    .addHelpText('after', example('safelight admin move-vectors http://milvus.example:19530'))
    .action((url: string, _, command: Command) =>
      withDatabase(command, async (database, env) => {
        const { SAFELIGHT_MILVUS_TOKEN } = process.env;
        const settings = loadSettings(settingsSchema, { ...env, SAFELIGHT_MILVUS_URL: url, SAFELIGHT_MILVUS_TOKEN });
        const target = new VectorIndex(settings);
        let total = 0;
        try {
          for await (total of copyVectors(database, new VectorRepository(database), target, settings.milvusUrl))
            if (process.stderr.isTTY) process.stderr.write(`${total} vectors\r`);
        } finally {
          await target.close();
        }
        console.log(`Copied ${total} vectors. Now restart Safelight with SAFELIGHT_MILVUS_URL=${url}`);
      }),
    );
}

export function embeddingCommand(): Command {
  return new Command('embedding')
    .description('Show the model that search uses, and how far a change of it has come')
    .option('--passages', 'of passages of text, and not of pictures')
    .option('--json', 'print JSON')
    .addHelpText('after', example('safelight admin embedding'))
    .action(({ json, passages }: { json?: boolean; passages?: boolean }, command: Command) =>
      withDatabase(command, async (database) => {
        const state = await readSpaceState(database, passages ? 'passage' : 'picture');
        if (!state) throw new Error('No worker has started yet');
        const progress = state.building ? await changeProgress(database, state.active, state.building) : undefined;
        const lines = [
          `Searching  ${state.active}`,
          progress && `Building   ${state.building ?? ''}: ${progress.done} of ${progress.total} assets`,
          state.retired && `Dropping   ${state.retired}`,
        ];
        console.log(json ? JSON.stringify({ ...state, ...progress }) : lines.filter(Boolean).join('\n'));
      }),
    );
}
