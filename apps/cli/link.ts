import { realpathSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '#local-stack';
import { codeOf, messageOf } from '#platform';
import { litter, type SourceRecord } from '#sources';
import { progressBar } from './progress.js';

/** The real path of a folder that `--link` names. */
export function linkableFolder(given: string, dataFolder: string): string {
  try {
    const root = realpathSync(given);
    if (!statSync(root).isDirectory()) throw new Error('it is not a folder');
    // This also holds for a data folder that lies outside, whose way begins with "..".
    const isOutOfSight = relative(root, dataFolder)
      .split(sep)
      .some((name) => litter.test(name));
    if (!isOutOfSight) throw new Error("it holds Safelight's own data folder. Choose another with --data");
    return root;
  } catch (error) {
    throw new Error(
      `Cannot link ${given}: ${codeOf(error) === 'ENOENT' ? 'there is no such folder' : messageOf(error)}`,
      { cause: error },
    );
  }
}

/** Shows a source's sync and the ingest that follows it, and closes with what failed and why. */
export async function followSync(
  { baseUrl, apiKey }: Pick<Connection, 'baseUrl' | 'apiKey'>,
  id: string,
): Promise<void> {
  const bar = progressBar('Linking {total} files {bar} {value} finished', 15);
  let source: SourceRecord;
  try {
    do {
      await sleep(1000);
      const answer = await fetch(`${baseUrl}/v1/sources/${id}`, { headers: { authorization: `Bearer ${apiKey}` } });
      if (!answer.ok) throw new Error(await answer.text());
      source = (await answer.json()) as SourceRecord;
      const finished = source.assetCount - source.pendingCount;
      if (!bar.isActive) bar.start(source.assetCount, finished);
      bar.setTotal(source.assetCount);
      bar.update(finished);
    } while (source.sync.status === 'running' || source.pendingCount > 0);
  } finally {
    bar.stop();
  }
  const { localFolder, folder, assetCount, sync, failures } = source;
  console.log(
    `Linked ${localFolder} as the folder ${folder}, with ${assetCount} files: ${sync.added} added, ${sync.changed} changed, ${sync.removed} removed, ${sync.failed} failed.`,
  );
  for (const { path, reason } of failures) console.log(`  ${path}: ${reason}`);
  if (sync.message) console.log(sync.message);
}
