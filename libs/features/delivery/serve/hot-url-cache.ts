import type { IncomingMessage, ServerResponse } from 'node:http';
import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import type { ServedAsset } from '#assets';
import { BandwidthMeter, type Payer } from '#billing';
import { hasVersion } from '#platform';
import { countMemoryHit, RenderCache } from '../cache/render-cache.js';
import { accessTtlMs, CachedAccessLookup } from './cached-access-lookup.js';

export interface HotUrl {
  key: string;
  headers: Record<string, string> & { etag: string };
  /** Of the access facts, when the request began. */
  epoch: number;
  /** The ids of all that its admission rested on. */
  subjects: string[];
  until: number;
  /** The headers of the request that it was made for, of those that it depends on. */
  accept?: string;
  origin?: string;
  payer: Payer;
}

const suits = (needed?: string, sent = ''): boolean => needed === undefined || needed === sent;

/**
 * Answers a URL that was admitted a moment ago, straight from memory, with no routing, parsing or log line. The
 * admission counts only while none of its subjects has changed, and for less than half a second.
 */
@Injectable()
export class HotUrlCache {
  private readonly known = new LRUCache<string, HotUrl[]>({
    max: 10_000,
    maxSize: 8e6,
    sizeCalculation: (variants, url) => url.length + 600 * variants.length,
  });

  constructor(
    private readonly lookup: CachedAccessLookup,
    private readonly cache: RenderCache,
    private readonly bandwidth: BandwidthMeter,
  ) {}

  /** Call it before checking access, and give the result to `remember`. */
  stamp(): Pick<HotUrl, 'epoch' | 'until'> {
    return { epoch: this.lookup.changes.epoch, until: Date.now() + accessTtlMs };
  }

  /** Whether the asset has got another file since that stamp. */
  async isReplaced({ id, fileId }: ServedAsset, epoch: number): Promise<boolean> {
    return this.lookup.changes.affect([id], epoch) && (await this.lookup.asset(id))?.fileId !== fileId;
  }

  remember(url: string, hotUrl: HotUrl): void {
    const others = (this.known.peek(url) ?? []).filter(
      ({ accept, origin }) => accept !== hotUrl.accept || origin !== hotUrl.origin,
    );
    this.known.set(url, [hotUrl, ...others.slice(0, 7)]);
  }

  /** False if the request has to go the long way. */
  serve({ method, url = '', headers }: IncomingMessage, response: ServerResponse): boolean {
    if (method !== 'GET' || headers.authorization) return false;
    const hotUrl = this.known
      .get(url)
      ?.find(({ accept, origin }) => suits(accept, headers.accept) && suits(origin, headers.origin));
    if (!hotUrl || Date.now() >= hotUrl.until || this.lookup.changes.affect(hotUrl.subjects, hotUrl.epoch))
      return false;
    const bytes = this.cache.fromMemory(hotUrl.key);
    if (!bytes) return false;
    countMemoryHit.inc();
    if (hasVersion(headers, hotUrl.headers.etag)) response.writeHead(304, hotUrl.headers).end();
    else {
      response.writeHead(200, hotUrl.headers).end(bytes);
      this.bandwidth.count(hotUrl.payer, bytes.length);
    }
    return true;
  }
}
