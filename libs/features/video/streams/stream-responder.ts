import { Injectable } from '@nestjs/common';
import { Assets, fileKeys } from '#assets';
import { secondsOf } from '#av';
import { digestOfAsset, downloadName, type VideoRequest } from '#delivery';
import { isUuid, ObjectStore, Settings } from '#platform';
import type { VideoOrder } from '../order-terms.js';
import { isUnchanged } from '../plan.js';
import { queryOf, type VideoAnswer } from '../video-answer.js';
import { KeyFrameIndexes } from './key-frame-indexes.js';
import {
  linkedPlaylist,
  masterName,
  noStreamFile,
  playlistType,
  storedPlaylists,
  type Playlists,
} from './playlists.js';
import { Segments } from './segments.js';
import { planStream, playlistsOf, type StreamPlan } from './stream-plan.js';

type StreamRequest = VideoRequest & VideoOrder;

const segmentType = 'video/mp2t';
const segmentPattern = /^(rung\d|sound)-(\d{5,9})\.ts$/;

/** In the links of a playlist, so that a player goes on with the cuts that it began with. */
const versionOf = (fileId: string, isCopied: boolean): string => `${fileId}-${isCopied ? 'copied' : 'encoded'}`;

/** Answers `fmt=m3u8` and the links in its playlists. */
@Injectable()
export class StreamResponder {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly indexes: KeyFrameIndexes,
    private readonly segments: Segments,
  ) {}

  /** The asset's own stream serves where the URL changes nothing. A player that began with another goes on with that. */
  answer(request: StreamRequest): Promise<VideoAnswer> {
    const { asset, plan, part } = request;
    const own = isUnchanged(plan) ? (part?.version ?? asset.hlsStream?.version) : undefined;
    return own && isUuid(own) ? this.fromOwnStream(request, own) : this.onDemand(request);
  }

  async warm(order: VideoOrder): Promise<void> {
    const { asset, plan } = order;
    if (isUnchanged(plan) && (asset.hlsStream ?? asset.stages.stream?.status === 'pending')) return;
    await this.segments.startAll(order, await this.planOf(order));
  }

  private async fromOwnStream(request: StreamRequest, version: string): Promise<VideoAnswer> {
    const folder = fileKeys(request.asset).stream(version);
    const { file = masterName } = request.part ?? {};
    if (!segmentPattern.test(file)) return this.playlist(request, version, storedPlaylists(this.objects, folder));
    const found = await this.objects.stat(folder + file);
    if (!found) throw noStreamFile();
    const stored = { key: folder + file, size: found.size, version: `${version}-${file}` };
    return { file: { ...stored, mimeType: segmentType, name: file } };
  }

  private async onDemand(request: StreamRequest): Promise<VideoAnswer> {
    const { asset, part } = request;
    const stream = await this.planOf(request, part?.version);
    const version = versionOf(asset.fileId, stream.isCopied);
    if (part && part.version !== version) throw noStreamFile();
    const [file, name, number] = segmentPattern.exec(part?.file ?? '') ?? [];
    if (!file) return this.playlist(request, version, playlistsOf(stream.renditions));
    const rendition = stream.renditions.find((one) => one.name === name);
    if (!rendition?.segments[Number(number)]) throw noStreamFile();
    const { stored, isNew } = await this.segments.ensure({ ...request, stream, rendition }, Number(number));
    return { file: { ...stored, mimeType: segmentType, name: file }, isNew };
  }

  private async planOf({ asset, authorization, plan }: VideoOrder, version?: string): Promise<StreamPlan> {
    const marks = plan.marks && digestOfAsset(this.settings, asset, authorization, [plan.marks]);
    if (!isUnchanged(plan) || version === versionOf(asset.fileId, false))
      return planStream(asset, plan.recipe, undefined, marks);
    return planStream(asset, plan.recipe, await (version ? this.indexes.ensure(asset) : this.indexes.ifReady(asset)));
  }

  private async playlist(request: StreamRequest, version: string, playlists: Playlists): Promise<VideoAnswer> {
    const { asset, incoming, part, plan } = request;
    const { file = masterName } = part ?? {};
    const whole = file === masterName ? await this.assets.find(asset.tenantId, asset.id) : undefined;
    const address = incoming.isRewritten ? this.settings.cdnUrl + incoming.path : incoming.path.split('/').at(-1);
    const folder = part ? '' : `${address}/${version}/`;
    const query = queryOf(incoming);
    const stream = {
      playlists,
      seconds: secondsOf(plan.recipe, asset.media),
      subtitles: whole?.transcript?.length ? { language: whole.ai.language } : undefined,
      linkTo: (name: string): string => `${folder}${name}?${query}`,
    };
    const text = await linkedPlaylist(stream, file);
    return { text, mimeType: playlistType, name: downloadName(asset.originalName, 'm3u8') };
  }
}
