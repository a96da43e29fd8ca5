import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { messageOf } from '#platform';
import { ApiClient, type RemoteAsset, type Target, type Uploaded } from './api-client.js';
import { Copies } from './copies.js';
import type { Failure, Found } from './find-files.js';
import type { Item } from './item.js';
import { Journal } from './journal.js';
import { organize } from './organize.js';
import { sendFile } from './sender.js';

export interface ImportOptions {
  parallel?: number;
  /** Whether to follow each file through ingest. */
  wait?: boolean;
}

export interface ImportReport {
  total: number;
  uploaded: number;
  /** Files that a search by meaning finds. */
  searchable: number;
  /** Files that are through ingest, or have failed. */
  finished: number;
  duplicates: number;
  failures: Failure[];
  /** The albums and relationships that could not be made. */
  unorganized: Failure[];
}

/** Uploads files several at a time, and follows each through ingest. One file's failure stops no other. */
export async function importFiles(
  target: Target,
  { items, unreadable }: Found,
  { parallel = 4, wait = true }: ImportOptions,
  onProgress: (report: ImportReport) => void,
): Promise<ImportReport> {
  const api = new ApiClient(target);
  const journal = new Journal(target);
  await api.check();
  const failures = [...unreadable];
  const report: ImportReport = {
    total: items.length + failures.length,
    uploaded: 0,
    searchable: 0,
    finished: failures.length,
    duplicates: 0,
    failures,
    unorganized: [],
  };
  onProgress(report);
  const uploads = pLimit(parallel);
  // Ingest works in order, so watching the oldest few on their way to each step is enough.
  const toIndex = pLimit(4);
  const toEnd = pLimit(4);
  const count = (step: 'uploaded' | 'searchable' | 'finished'): void => {
    report[step]++;
    onProgress(report);
  };

  const copies = new Copies<Uploaded>(items);
  const assetIds = new Map<Item, string>();

  async function importOne(file: Item): Promise<void> {
    const { result, isCopy } = await uploads(() => copies.once(file, () => sendFile(api, journal, file)));
    const { id, duplicate } = result;
    assetIds.set(file, id);
    count('uploaded');
    if (wait) {
      const asset = await toIndex(() => watch(api, id, (asset) => isIndexed(asset) || hasEnded(asset)));
      if (isIndexed(asset)) count('searchable');
      assertCompleted(hasEnded(asset) ? asset : await toEnd(() => watch(api, id, hasEnded)));
    }
    if (duplicate || isCopy) report.duplicates++;
  }

  await Promise.all(
    items.map(async (file) => {
      await importOne(file).catch((error: unknown) => failures.push({ path: file.path, reason: messageOf(error) }));
      count('finished');
    }),
  );
  // In the order of their names, whichever was sent first.
  const inOrder = items.flatMap((item) => (assetIds.has(item) ? [[item, assetIds.get(item) ?? ''] as const] : []));
  return { ...report, unorganized: await organize(api, new Map(inOrder)) };
}

const isIndexed = ({ stages }: RemoteAsset): boolean => stages.index?.status === 'done';
const hasEnded = ({ status }: RemoteAsset): boolean => status !== 'queued' && status !== 'active';

async function watch(api: ApiClient, id: string, until: (asset: RemoteAsset) => boolean): Promise<RemoteAsset> {
  for (let pause = 200; ; pause = Math.min(pause * 1.3, 2000)) {
    const asset = await api.asset(id);
    if (until(asset)) return asset;
    await sleep(pause);
  }
}

function assertCompleted({ status, stages }: RemoteAsset): void {
  if (status === 'completed') return;
  throw new Error(
    Object.values(stages).find((stage) => stage.status === 'failed')?.reason ?? `its status is ${status}`,
  );
}
