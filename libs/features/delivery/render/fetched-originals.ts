import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { examine, type Source } from '#imaging';
import { FairQueue, log, ObjectStore, Settings, shareWork, spool, type Spooled } from '#platform';
import { Demand } from './demand.js';

/** An overlay is fetched while its picture holds a turn, so it has a line of its own. */
export type RemoteKind = 'picture' | 'overlay';

/** A source's original, which is here until this is disposed of. */
export interface Borrowed extends Disposable {
  bytes: Source;
  /** Its header is read once for all who borrow these very bytes. */
  examine(): ReturnType<typeof examine>;
  demand: Demand;
}

interface Fetched {
  bytes: Source;
  size: number;
  download: AsyncDisposable;
  /** Held for as long as anyone has borrowed it, which bounds the memory of those that are in use. */
  turn?: Disposable;
  borrowers: number;
  demand: Demand;
  examined?: ReturnType<typeof examine>;
}

/** Larger files go through the disk. */
const maxBufferedBytes = 4 * 1024 ** 2;
const idleBytes = 32 * 1024 ** 2;
/** Long enough for a page's other widths of the same picture. */
const idleMs = 10_000;

/**
 * Originals from tenants' sources, for the renders that need them. They are fetched before a render takes its slot, where a
 * slow source would hold up everyone's renders, and once for all the requests of a moment.
 */
@Injectable()
export class FetchedOriginals {
  private readonly lines: Record<RemoteKind, FairQueue>;
  private readonly inUse = new Map<string, Fetched>();
  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly idle = new LRUCache<string, Fetched>({
    max: 200,
    maxSize: idleBytes,
    sizeCalculation: ({ size }) => Math.max(1, Math.min(size, idleBytes)),
    ttl: idleMs,
    ttlAutopurge: true,
    dispose: (fetched) => discard(fetched),
  });

  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
  ) {
    const limits = { maxWaiting: settings.renderQueueLength, maxWaitSeconds: settings.maxFetchSeconds };
    const lineOf = (resource: string, capacity: number): FairQueue =>
      new FairQueue({ resource, capacity, spare: capacity / 4, maxHeld: () => capacity / 2, ...limits });
    this.lines = { picture: lineOf('remote pictures', 32), overlay: lineOf('remote overlays', 16) };
  }

  /** Whether a file that nothing has looked at yet may be a picture, and is small enough to fetch for a request. */
  isWorthFetching({ mimeType, size }: Pick<ServedAsset, 'mimeType' | 'size'>): boolean {
    return /^(image\/|application\/octet-stream)/.test(mimeType) && size <= this.settings.maxFetchBytes;
  }

  /** For any fetch from another server. */
  takeTurn(kind: RemoteKind): Promise<Disposable> {
    return this.lines[kind].take();
  }

  spool(body: AsyncIterable<Buffer>): Promise<Spooled> {
    return spool(body, maxBufferedBytes);
  }

  /** Takes over a download and its turn, for the file that was made of it. */
  adopt(fileId: string, download: Pick<Fetched, 'bytes' | 'size' | 'download' | 'turn'>): Borrowed {
    return this.lend(fileId, { ...download, borrowers: 0, demand: new Demand() });
  }

  borrow(asset: ServedAsset, kind: RemoteKind = 'picture'): Promise<Borrowed> {
    const { fileId } = asset;
    const name = `${kind}/${fileId}`;
    return shareWork(async () => {
      while (this.underWay.has(name)) await this.underWay.get(name);
      const shared = this.inUse.get(fileId);
      if (shared) return this.lend(fileId, shared);
      const work = this.bringIn(asset, kind).finally(() => this.underWay.delete(name));
      this.underWay.set(name, work);
      return work;
    });
  }

  private async bringIn(asset: ServedAsset, kind: RemoteKind): Promise<Borrowed> {
    const { fileId, size } = asset;
    using turn = new DisposableStack();
    turn.use(await this.takeTurn(kind));
    const known = this.inUse.get(fileId) ?? this.idle.get(fileId);
    if (known) return this.lend(fileId, Object.assign(known, { turn: known.turn ?? turn.move() }));
    const download = await this.spool(this.objects.chunks(fileKeys(asset).original));
    return this.adopt(fileId, { bytes: download.bytes, size, download, turn: turn.move() });
  }

  private lend(fileId: string, fetched: Fetched): Borrowed {
    fetched.borrowers++;
    this.inUse.set(fileId, fetched);
    this.idle.delete(fileId);
    return {
      bytes: fetched.bytes,
      examine: () => (fetched.examined ??= examine(fetched.bytes, this.settings.maxSourcePixels)),
      demand: fetched.demand,
      [Symbol.dispose]: () => this.takeBack(fileId, fetched),
    };
  }

  private takeBack(fileId: string, fetched: Fetched): void {
    fetched.borrowers--;
    if (fetched.borrowers > 0) return;
    fetched.turn?.[Symbol.dispose]();
    fetched.turn = undefined;
    if (this.inUse.get(fileId) === fetched) this.inUse.delete(fileId);
    this.idle.set(fileId, fetched);
  }
}

function discard({ borrowers, download }: Fetched): void {
  if (borrowers > 0) return;
  Promise.resolve(download[Symbol.asyncDispose]()).catch((error: unknown) =>
    log.warn({ err: error }, 'a temporary file is left'),
  );
}
