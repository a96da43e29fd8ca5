import { Injectable } from '@nestjs/common';
import { isUnfetched, type ServedAsset } from '#assets';
import { CachedAccessLookup, type Freshness } from '#delivery';
import { JobDispatcher } from '#jobs';
import { Database, pollUntil, Refusal, requester, Settings } from '#platform';
import { SourceFileRepository, type SourceFile } from '../files/source-file.repository.js';
import { identify, SourceDown } from '../readers/reader.js';
import { Readers } from '../readers/readers.js';
import type { Source } from '../source.js';
import { ServedSources } from './served-sources.js';

/** How long a request waits for the source to say whether a file has changed, and then for the new bytes to pass their gates. */
const askingMs = 2000;
const checkSeconds = 10;

/** Asks a source whether a file has changed, when a request finds that to be due. Whatever goes wrong, what we have is served. */
@Injectable()
export class Revalidation {
  private readonly underWay = new Map<string, Promise<boolean>>();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly lookup: CachedAccessLookup,
    private readonly served: ServedSources,
    private readonly sourceFiles: SourceFileRepository,
    private readonly readers: Readers,
    private readonly dispatcher: JobDispatcher,
  ) {}

  async revalidate(asset: ServedAsset): Promise<Freshness> {
    const { id, tenantId: tenant, sourceId } = asset;
    const source = (await this.served.of(tenant)).find((one) => one.id === sourceId);
    if (!source) return { hasChanged: false };
    const maxAge = source.mode === 'link' ? source.revalidateSeconds : undefined;
    // Its ingest is yet to read whatever is there.
    if (!asset.deliverable && asset.status !== 'failed') return { hasChanged: false, maxAge };
    const file = await this.lookup.remember(`source-file/${id}`, tenant, () => this.sourceFiles.ofAsset(id), Boolean);
    if (file?.isDue && !this.underWay.has(id)) {
      file.isDue = false;
      this.underWay.set(
        id,
        requester.regardless(() => this.check(source, file, asset)).finally(() => this.underWay.delete(id)),
      );
    }
    return { hasChanged: (await this.underWay.get(id)) ?? false, maxAge };
  }

  async awaitCheck({ id }: ServedAsset): Promise<void> {
    this.dispatcher.wake();
    await pollUntil(checkSeconds, async () => ((await this.sourceFiles.ofAsset(id))?.isChecking ? undefined : true));
    await this.lookup.catchUp();
  }

  private async check(source: Source, file: SourceFile, asset: ServedAsset): Promise<boolean> {
    const began = performance.now();
    const verdict = isUnfetched(asset) ? 'other' : await this.ask(source, file);
    if (verdict === 'same') {
      await this.sourceFiles.markFresh(file, (performance.now() - began) / 1000);
      return false;
    }
    // The job waits for a source that is down, and no request asks again meanwhile.
    await this.database.transaction((tx) => this.sourceFiles.startCheck(tx, source, file.key));
    if (verdict === 'other') await this.awaitCheck(asset);
    return verdict === 'other';
  }

  private async ask(source: Source, { key, tag }: SourceFile): Promise<'same' | 'other' | 'unknown'> {
    try {
      const reader = await this.readers.of(source);
      const found = await reader.read(key, { knownTag: tag, signal: AbortSignal.timeout(askingMs) });
      return found && (await identify(found, this.settings.maxFetchBytes)).tag === tag ? 'same' : 'other';
    } catch (error) {
      if (error instanceof SourceDown || error instanceof Refusal) return 'unknown';
      throw error;
    }
  }
}
