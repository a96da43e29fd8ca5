import { Injectable } from '@nestjs/common';
import { Assets, fileKeys, originalOf, type ServedAsset } from '#assets';
import { outputName, patched, secondsOf, type Media } from '#av';
import { downloadName, edgePath, type Authorization, type DeliveryRequest, type VideoRequest } from '#delivery';
import { BadInput, isUuid, NotFound, ObjectStore, Settings, Unavailable, type StoredFile } from '#platform';
import { clipOf, planVideo, type VideoPlan } from './plan.js';
import { SanitizingPlans } from './sanitizing-plans.js';
import { masterName, noStreamFile, playlistType, readPlaylist, subtitleNames } from './streams/playlists.js';
import { Transcodes } from './transcodes/transcodes.js';
import { spriteIndex, subtitles } from './webvtt.js';

export type VideoAnswer = ({ file: StoredFile } | { text: string; mimeType: string; name: string }) & {
  isNew?: boolean;
};

const vttType = 'text/vtt; charset=utf-8';
const spriteName = 'sprite.jpg';

/** Decides what a URL of a video or a recording gives. */
@Injectable()
export class VideoResponder {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly transcodes: Transcodes,
    private readonly originals: SanitizingPlans,
  ) {}

  /** The stored picture and sound, without anything that may say where they were made. */
  async original({ asset, authorization }: VideoRequest, media: Media): Promise<VideoAnswer> {
    const removal = await this.originals.of(asset, media);
    const stored = originalOf(asset);
    if (removal === 'remux') {
      const { folder, size, digest, isNew } = await this.transcodes.ensure(asset, authorization, {
        recipe: { format: 'original' },
      });
      return { file: { ...stored, key: folder + outputName, size, version: digest }, isNew };
    }
    if (removal.length === 0) return { file: stored };
    const filter: StoredFile['filter'] = (chunks, start) => patched(chunks, start, removal);
    return { file: { ...stored, version: `${stored.version}-sanitized`, filter } };
  }

  async render(request: VideoRequest): Promise<VideoAnswer> {
    const { asset, authorization, incoming, part } = request;
    const { format: asked, sprite } = authorization.request.media ?? {};
    if (part && asked !== 'm3u8' && !(sprite && part.file === spriteName)) throw noStreamFile();
    if (asked === 'vtt' && !sprite) return this.subtitles(request, false);
    const plan = planVideo(authorization.request, asset, this.settings);
    const { format, tiles, edits } = plan.recipe;
    if (format === 'm3u8') return this.stream(request, plan);
    if (asked === 'vtt' && tiles && edits && !part) {
      await this.transcodes.start(asset, authorization, plan);
      const url = `${this.settings.cdnUrl}${edgePath(asset.id)}/${asset.fileId}/${spriteName}?${queryOf(incoming)}`;
      const text = spriteIndex(tiles, edits.output, secondsOf(plan.recipe, asset.media), url);
      return { text, mimeType: vttType, name: downloadName(asset.originalName, 'vtt') };
    }
    const { folder, size, digest, isNew } = await this.transcodes.ensure(asset, authorization, plan);
    const extension = format === 'sprite' ? 'jpeg' : format;
    const playable = asset.media?.video ? 'video' : 'audio';
    const kind = /mp4|webm/.test(format) ? playable : 'image';
    const name = downloadName(asset.originalName, extension);
    return { file: { key: folder + outputName, size, mimeType: `${kind}/${extension}`, name, version: digest }, isNew };
  }

  async warm(asset: ServedAsset, authorization: Authorization): Promise<void> {
    const { format, sprite } = authorization.request.media ?? {};
    if (asset.media && (format !== 'vtt' || sprite))
      await this.transcodes.start(asset, authorization, planVideo(authorization.request, asset, this.settings));
  }

  private async stream(request: VideoRequest, plan: VideoPlan): Promise<VideoAnswer> {
    const { asset, incoming, part } = request;
    const { file = masterName } = part ?? {};
    if (file === subtitleNames.cues) return this.subtitles(request, true);
    const { version, folder, isNew } = await this.locateStream(request, plan);
    if (/^rung\d-\d{5,9}\.ts$/.test(file)) {
      const found = await this.objects.stat(folder + file);
      if (!found) throw noStreamFile();
      const segment = { key: folder + file, size: found.size, mimeType: 'video/mp2t', name: file };
      return { file: { ...segment, version: `${version}-${file}` } };
    }
    const whole = file === masterName ? await this.assets.find(asset.tenantId, asset.id) : undefined;
    const stream = {
      folder,
      seconds: secondsOf(plan.recipe, asset.media),
      subtitles: whole?.transcript?.length ? { language: whole.ai.language } : undefined,
      linkTo: (name: string): string =>
        `${part ? '' : `${incoming.path.split('/').at(-1) ?? ''}/${version}/`}${name}?${queryOf(incoming)}`,
    };
    const text = await readPlaylist(this.objects, stream, file);
    return { text, mimeType: playlistType, name: downloadName(asset.originalName, 'm3u8'), isNew };
  }

  /** The asset's own stream serves where the URL changes nothing. A player that began with another goes on with that. */
  private async locateStream(
    { asset, authorization, part }: VideoRequest,
    plan: VideoPlan,
  ): Promise<{ version: string; folder: string; isNew?: boolean }> {
    const { clip, quality, edits } = plan.recipe;
    const own = (clip ?? quality ?? edits) === undefined ? (part?.version ?? asset.hlsStream?.version) : undefined;
    if (own && isUuid(own)) return { version: own, folder: fileKeys(asset).stream(own) };
    const { digest, folder, isNew } = await this.transcodes.ensure(asset, authorization, plan);
    return { version: digest, folder, isNew };
  }

  private async subtitles({ asset, authorization }: VideoRequest, isForStream: boolean): Promise<VideoAnswer> {
    const { media, mimeType, transcript, stages } = await this.assets.get(asset.tenantId, asset.id);
    if (!media) throw new BadInput(`fmt=vtt is for videos and recordings, and this asset is ${mimeType}`);
    if (!transcript && media.audio) {
      const { status = 'pending', reason = '' } = stages.transcribe ?? {};
      if (status === 'pending') throw new Unavailable('The transcript is still being made', { retryAfterSeconds: 10 });
      throw new NotFound(`This asset has no transcript: ${reason}`);
    }
    const text = subtitles(transcript ?? [], clipOf(authorization.request, media.duration), isForStream);
    return { text, mimeType: vttType, name: downloadName(asset.originalName, 'vtt') };
  }
}

const queryOf = ({ pairs }: DeliveryRequest): string => new URLSearchParams(pairs).toString();
