import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { fileKeys, type Asset } from '#assets';
import { locationPatches, type Patch } from '#av';
import { ObjectStore } from '#platform';
import { RenderPool } from '../render/render-pool.js';

/** Patches to the stored file, which are none if it names no place; or `remux` where it has to be written anew. */
type Removal = Patch[] | 'remux';

/** Decides how a video or a recording is sent without the place where it was made. */
@Injectable()
export class LocationRemover {
  private readonly known = new LRUCache<string, Removal, Asset>({
    max: 10_000,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context }) => this.pool.run({ bytes: 0, slow: false }, () => this.examine(context)),
  });

  constructor(
    private readonly objects: ObjectStore,
    private readonly pool: RenderPool,
  ) {}

  of(asset: Asset): Promise<Removal> {
    return this.known.forceFetch(`${asset.fileId}/${hasGpsTags(asset)}`, { context: asset });
  }

  private async examine(asset: Asset): Promise<Removal> {
    const { container, location } = asset.media ?? {};
    if (location === 'track') return 'remux';
    const read = (start: number, length: number): Promise<Buffer> =>
      this.objects.read(fileKeys(asset).original, { start, end: start + length - 1 });
    const patches = container === 'mov' ? await locationPatches(read, asset.size) : [];
    return !patches || (patches.length === 0 && (location ?? hasGpsTags(asset))) ? 'remux' : patches;
  }
}

/** ExifTool knows places that ffprobe does not. A tenant's correction changes `location`, and not what the file holds. */
const hasGpsTags = ({ location, corrections }: Asset): boolean =>
  location !== null || corrections?.location !== undefined;
