import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { fileKeys, type ServedAsset } from '#assets';
import { holdsOnlyPixels, type Picture } from '#imaging';
import { ObjectStore, shareWork, type ByteRange } from '#platform';
import { FetchedOriginals, type Borrowed } from '../render/fetched-originals.js';
import { RenderPool } from '../render/render-pool.js';

/** A larger picture is rendered, which needs no look at all of its bytes. */
const maxPictureBytes = 32 * 1024 ** 2;

/** What a public URL may give of a stored picture: only what is known to be harmless. */
@Injectable()
export class PublicOriginals {
  private readonly pictures = new LRUCache<string, boolean, { asset: ServedAsset; picture: Picture }>({
    max: 50_000,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context: { asset, picture } }) => this.look(asset, picture),
  });

  constructor(
    private readonly objects: ObjectStore,
    private readonly fetched: FetchedOriginals,
    private readonly pool: RenderPool,
  ) {}

  /** Whether a picture whose header has no metadata can be sent as it is stored. */
  async isBare(asset: ServedAsset, picture: Picture): Promise<boolean> {
    if (asset.size > maxPictureBytes) return false;
    // Until a file has its hash, what is found holds only for the bytes that are here.
    if (asset.isUnchecked) return this.look(asset, picture);
    return shareWork(() => this.pictures.forceFetch(asset.fileId, { context: { asset, picture } }));
  }

  /** A source's picture comes from the copy that this edge may have just fetched. */
  async open(asset: ServedAsset, range?: ByteRange): Promise<Readable> {
    if (!asset.sourceId || !asset.picture) return this.objects.open(fileKeys(asset).original, range);
    using original = await this.fetched.borrow(asset);
    const { bytes } = original;
    if (typeof bytes !== 'string') return Readable.from([bytes.subarray(range?.start, range && range.end + 1)]);
    const stream = createReadStream(bytes, range);
    await once(stream, 'ready');
    return stream;
  }

  private async look(asset: ServedAsset, picture: Picture): Promise<boolean> {
    using original = asset.sourceId ? await this.fetched.borrow(asset) : undefined;
    using _slot = await this.pool.take({ bytes: asset.size, slow: false });
    return holdsOnlyPixels(
      await (original ? bufferOf(original) : this.objects.read(fileKeys(asset).original)),
      picture,
    );
  }
}

const bufferOf = async ({ bytes }: Borrowed): Promise<Buffer> => (typeof bytes === 'string' ? readFile(bytes) : bytes);
