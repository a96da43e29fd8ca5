import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { CachedAccessLookup, type PathRequest } from '#delivery';
import { FetchedOriginals } from '#delivery/edge';
import { atMost, Database, requester, Settings, shareWork, type Spooled } from '#platform';
import { claimedType } from '#upload';
import { SourceAssets, type Admission } from '../files/source-assets.js';
import { SourceFileRepository } from '../files/source-file.repository.js';
import { identify, type FoundFile, type OpenFile } from '../readers/reader.js';
import { Readers } from '../readers/readers.js';
import { pathOfKey, sourceAt, type Source } from '../source.js';
import { SourceRepository } from '../source.repository.js';
import { ServedSources } from './served-sources.js';

interface Finding {
  assetId?: string;
  isMissing?: true;
}

const missingMs = 10_000;
/** A page asks for its other pictures and widths meanwhile, and on one machine ingest would take the cores from them. */
const ingestDelaySeconds = 5;

/** Finds the file of a path that no asset has, in the source that the path lies in, and gives it an asset. */
@Injectable()
export class Discovery {
  /** For each path that its source has just lacked, the epoch of access at that time. It is all that such a request leaves. */
  private readonly missing = new LRUCache<string, number>({ max: 10_000, ttl: missingMs });
  private readonly underWay = new Map<string, Promise<Finding>>();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly lookup: CachedAccessLookup,
    private readonly served: ServedSources,
    private readonly sources: SourceRepository,
    private readonly sourceFiles: SourceFileRepository,
    private readonly sourceAssets: SourceAssets,
    private readonly readers: Readers,
    private readonly fetched: FetchedOriginals,
  ) {}

  async discover({ tenant, path, admit, resources }: PathRequest): Promise<string | undefined> {
    const { source, key = '' } = sourceAt(await this.served.of(tenant), path) ?? {};
    if (!source) return undefined;
    await admit(!source.isPublic);
    const name = `${source.id}/${key.normalize()}`;
    const missedAt = this.missing.get(name);
    if (missedAt !== undefined && !this.lookup.changes.affect([tenant], missedAt)) return undefined;

    const { epoch } = this.lookup.changes;
    const { assetId, isMissing } = await shareWork(() => {
      const work =
        this.underWay.get(name) ?? this.find(source, key, resources).finally(() => this.underWay.delete(name));
      this.underWay.set(name, work);
      return work;
    });
    if (isMissing) this.missing.set(name, epoch);
    return assetId;
  }

  private async find(source: Source, key: string, resources: DisposableStack): Promise<Finding> {
    const known = await this.sourceFiles.findByName(source.id, key);
    // Its asset was trashed, deleted or moved, unless another request has made it just now.
    if (known?.state === 'present')
      return { assetId: await this.lookup.assetIdAt(source.tenantId, pathOfKey(source, key)) };

    using turn = new DisposableStack();
    turn.use(await this.fetched.takeTurn('picture'));
    const opened = await this.open(source, known ? [known.key] : [key, key.normalize('NFC'), key.normalize('NFD')]);
    if (!opened) return { isMissing: true };
    await using download = new AsyncDisposableStack();
    const { found, picture } = await this.receive(opened.key, opened.file, download);

    const admission = await this.admit(source, found, picture ? ingestDelaySeconds : undefined);
    if (admission.is === 'refused') return { isMissing: true };
    // An asset that has come back may still be remembered as trashed.
    if (!admission.asset) await this.lookup.catchUp();
    else if (picture)
      resources.use(
        this.fetched.adopt(admission.asset.fileId, {
          bytes: picture,
          size: found.size,
          download: download.move(),
          turn: turn.move(),
        }),
      );
    return { assetId: admission.assetId };
  }

  /** A name's accents may be encoded otherwise in the source than in the URL. */
  private async open(source: Source, spellings: string[]): Promise<{ key: string; file: OpenFile } | undefined> {
    const reader = await this.readers.of(source);
    const signal = AbortSignal.timeout(this.settings.maxFetchSeconds * 1000);
    for (const key of new Set(spellings)) {
      const file = await reader.read(key, { isGuess: true, signal });
      if (file) return { key, file };
    }
    return undefined;
  }

  /** A picture is taken in whole, for the request to be answered from. Any other file is left to ingest. */
  private async receive(
    key: string,
    file: OpenFile,
    download: AsyncDisposableStack,
  ): Promise<{ found: FoundFile; picture?: Spooled['bytes'] }> {
    const { maxFetchBytes, maxResumableBytes } = this.settings;
    if (!this.fetched.isWorthFetching({ mimeType: claimedType(file.contentType, key), size: file.size ?? 0 }))
      return { found: { key, ...(await identify(file, maxResumableBytes)) } };
    const { bytes } = download.use(await this.fetched.spool(atMost(maxFetchBytes, file.body)));
    const body = typeof bytes === 'string' ? createReadStream(bytes) : Readable.from([bytes]);
    return {
      found: { key, ...(await identify({ ...file, body, close: () => body.destroy() }, maxFetchBytes)) },
      picture: bytes,
    };
  }

  /** As the tenant's own work. Ingest is the same whoever asks first, and a visitor's bound on waiting jobs would break a site that is new to us. */
  private admit({ id, tenantId }: Source, found: FoundFile, delaySeconds?: number): Promise<Admission> {
    return requester.run({ party: { tenant: tenantId, member: '' } }, () =>
      this.database.transaction(async (tx): Promise<Admission> => {
        const source = await this.sources.lock(tx, tenantId, id, 'add');
        if (!source || source.isDeleted) return { is: 'refused', reason: 'The source has been deleted' };
        return this.sourceAssets.admit(tx, source, found, delaySeconds);
      }),
    );
  }
}
