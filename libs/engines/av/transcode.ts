import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BadInput, cpuCount, log, runTool, ToolFailed, urgency, type ToolLimits } from '#platform';
import { aacOptions, driverEnvironment, h264Options, opusOptions, vp9Options, type H264Encoder } from './encoders.js';
import { chain, editing } from './filters.js';
import { damaged, decoderOptions, inputOptions, threadOptions } from './input.js';
import { ladderFor, ladderGraph, ladderOptions, masterPlaylist } from './ladder.js';
import type { Media } from './probe.js';
import type { VideoTrack } from './video-track.js';
import { animationFramesPerSecond, evenSize, secondsOf, unedited, type VideoRecipe } from './recipe.js';
import { userDataFilter } from './sanitize/user-data.js';
import { framesFrom, seekTo, type Seek } from './seek.js';

export interface Transcode {
  input: string;
  media: Media;
  /** Of the input. */
  mimeType: string;
  recipe: VideoRecipe;
  /** The path of a PNG of the output's size, to lay over every frame. */
  marks?: string;
  encoder: H264Encoder;
  /** Gets the file `output`, or for HLS `playlist.m3u8`, a playlist for each rung and their segments. */
  folder: string;
  /** The options that a copy of the video track needs. */
  copyFilter?: string[];
}

export const outputName = 'output';

/** A clip up to this long, that somebody waits for, takes the cores from other transcodes. */
const maxShortSeconds = 60;

const codecs: Partial<Record<VideoRecipe['format'], { video: string; audio: string }>> = {
  mp4: { video: 'h264', audio: 'aac' },
  webm: { video: 'vp9', audio: 'opus' },
};

/** Which tracks are already what the recipe asks for. A clip is always encoded, as a copy could start only at a key frame. */
function copiedTracks(
  { video, audio, container }: Media,
  { format, clip, quality, edits }: VideoRecipe,
): { video: boolean; audio: boolean } {
  const wanted = !clip && /^(mov|matroska|flv|ogg)$/.test(container) ? codecs[format] : undefined;
  return {
    video: Boolean(wanted && video?.plain && video.codec === wanted.video && !edits && quality === undefined),
    audio: Boolean(wanted && audio?.codec === wanted.audio),
  };
}

/** Whether the recipe makes a file or a stream whose video cannot be copied. */
export const encodesVideo = (media: Media, recipe: VideoRecipe): boolean =>
  Boolean(media.video) && /^(mp4|webm|m3u8)$/.test(recipe.format) && !copiedTracks(media, recipe).video;

/** Writes what a recipe describes, behind other work for the cores. */
export async function transcode(job: Transcode, limits: ToolLimits): Promise<void> {
  const { input, media, recipe, encoder, folder } = job;
  const seconds = secondsOf(recipe, media);
  try {
    const copiesVideo = recipe.format === 'original' || copiedTracks(media, recipe).video;
    const copyFilter = media.video && copiesVideo ? await userDataFilter(input, media.video, limits) : [];
    const seek = await seekTo(input, media, recipe.clip?.start ?? 0, limits);
    const options = transcodeOptions({ ...job, copyFilter }, seek);
    await runTool('ffmpeg', options, {
      ...limits,
      niceness: urgency.isUrgent() && seconds <= maxShortSeconds ? 5 : 19,
      writesTo: folder,
      env: encoder === 'libx264' ? {} : driverEnvironment,
    });
  } catch (error) {
    if (encoder === 'libx264' || !(error instanceof ToolFailed)) await damaged(error);
    // NVENC refuses small pictures, and has only a few sessions. So only libx264 can tell that the file is at fault.
    log.warn('ffmpeg failed with NVENC, so the video is encoded on the CPU');
    for (const name of await readdir(folder)) await rm(join(folder, name));
    return transcode({ ...job, encoder: 'libx264' }, limits);
  }
  if (recipe.format === 'm3u8' && media.video) {
    const playlist = masterPlaylist(ladderFor(recipe.edits?.output ?? media.video), media.audio !== undefined);
    await writeFile(join(folder, 'playlist.m3u8'), playlist);
  }
}

/** ffmpeg's whole command line. */
export function transcodeOptions(job: Transcode, seek: Seek): string[] {
  const { input, marks, recipe } = job;
  // Of a long video, a sprite sheet needs only the key frames.
  const skipping = (recipe.tiles?.seconds ?? 0) >= 10 ? ['-skip_frame', 'nokey'] : [];
  return [
    [
      '-nostdin',
      '-v',
      'error',
      ...inputOptions(input),
      ...decoderOptions(job.media.video),
      ...seek.options,
      ...skipping,
      '-i',
      input,
    ],
    marks ? ['-f', 'png_pipe', '-i', marks] : [],
    ['-filter_complex_threads', String(cpuCount()), ...threadOptions(), '-map_metadata', '-1', '-map_chapters', '-1'],
    outputOptions(job, seek),
  ].flat();
}

function outputOptions(job: Transcode, seek: Seek): string[] {
  const { media, recipe, encoder, folder } = job;
  const { format, quality, tiles = { count: 1, columns: 1, seconds: 1 } } = recipe;
  const path = join(folder, outputName);
  if (format === 'original') return [...remuxOptions(job), path];
  if (format === 'mp4' || format === 'webm') return [...fileOptions(job, seek), '-f', format, path];
  const { video, audio } = media;
  if (!video) throw new BadInput('The file has no video');
  const animation = (): string => pictureGraph(job, video, seek, String(animationFramesPerSecond));
  switch (format) {
    case 'm3u8': {
      const rungs = ladderFor(recipe.edits?.output ?? video);
      const hasSound = audio !== undefined;
      const seconds = secondsOf(recipe, media);
      const top = { ...job, recipe: { ...recipe, edits: recipe.edits ?? unedited(rungs[0] ?? video) } };
      const graph = [pictureGraph(top, video, seek), ...soundGraph(job, seek), ladderGraph(rungs, hasSound, seconds)];
      return [
        ...['-filter_complex', graph.join(';'), ...h264Options(encoder, quality), ...aacOptions],
        ...ladderOptions(rungs, hasSound, folder),
      ];
    }
    case 'gif': {
      const palette =
        '[picture]scale,format=rgb24,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4';
      return ['-filter_complex', `${animation()};${palette}`, '-an', '-loop', '0', '-f', 'gif', path];
    }
    case 'webp':
      return [
        ...['-filter_complex', `${animation()};[picture]scale,format=bgra`, '-an', '-c:v', 'libwebp_anim'],
        ...['-quality', String(quality ?? 75), '-compression_level', '2', '-loop', '0', '-f', 'webp', path],
      ];
    case 'sprite': {
      const sheet = `tile=${tiles.columns}x${Math.ceil(tiles.count / tiles.columns)}`;
      const graph = `${pictureGraph(job, video, seek, `1/${tiles.seconds}`)};[picture]trim=end_frame=${tiles.count},scale=out_color_matrix=bt601:out_range=pc,format=yuvj420p,${sheet}`;
      const level = String(Math.round(2 + 0.15 * (100 - (quality ?? 80))));
      return ['-filter_complex', graph, '-an', '-frames:v', '1', '-c:v', 'mjpeg', '-q:v', level, '-f', 'mjpeg', path];
    }
  }
}

function fileOptions(job: Transcode, seek: Seek): string[] {
  const { media, recipe, encoder } = job;
  const { video, audio } = media;
  const copied = copiedTracks(media, recipe);
  const isMp4 = recipe.format === 'mp4';
  const graph = [
    ...(video && !copied.video ? [pictureGraph(job, video, seek)] : []),
    ...(copied.audio ? [] : soundGraph(job, seek)),
  ];
  const options = graph.length > 0 ? ['-filter_complex', graph.join(';')] : [];
  if (video && copied.video) options.push('-map', `0:${video.index}`, '-c:v', 'copy', ...(job.copyFilter ?? []));
  else if (video) {
    const codec = isMp4 ? h264Options(encoder, recipe.quality) : vp9Options(recipe.quality);
    options.push('-map', '[picture]', ...codec, '-g', String(Math.ceil(4 * Math.min(60, video.framesPerSecond))));
  }
  if (audio && copied.audio) options.push('-map', `0:${audio.index}`, '-c:a', 'copy');
  else if (audio) options.push('-map', '[sound]', ...(isMp4 ? aacOptions : opusOptions));
  return [...options, ...(isMp4 ? ['-movflags', '+faststart'] : [])];
}

function pictureGraph({ recipe, marks }: Transcode, video: VideoTrack, seek: Seek, rate?: string): string {
  const { clip, tiles, edits = unedited(evenSize(video)) } = recipe;
  const steady = rate ?? video.rate;
  const rounding = rate ? 'up' : 'near';
  const timing = (clip ?? tiles) ? framesFrom(seek, steady, rounding) : `fps=${steady}:start_time=0:eof_action=pass`;
  const trim = clip && `trim=end=${Math.max(0.001, clip.end - clip.start - 0.001).toFixed(6)}`;
  const frames = chain(video.interlaced && 'yadif', timing, trim, editing(video, edits));
  const overlay = '[under];[1:v]scale=out_color_matrix=bt709:out_range=tv,format=yuva420p[marks];[under][marks]overlay';
  return `[0:${video.index}]${frames}${marks ? overlay : ''}[picture]`;
}

/** Gaps are filled with silence, so that the sound keeps to the picture. */
function soundGraph({ media: { audio }, recipe: { clip } }: Transcode, { remainder }: Seek): string[] {
  if (!audio) return [];
  const span = `atrim=start=0${clip ? `:end=${(clip.end - clip.start).toFixed(6)}` : ''}`;
  return [`[0:${audio.index}]asetpts=PTS-${remainder.toFixed(6)}/TB,${span},aresample=async=1:first_pts=0[sound]`];
}

const muxers: Partial<Record<string, string>> = { mpeg: 'vob', mpegvideo: 'mpeg2video', aac: 'adts' };

function remuxOptions({ media: { container, video }, mimeType, copyFilter = [] }: Transcode): string[] {
  const named = /quicktime/.test(mimeType) ? 'mov' : /webm/.test(mimeType) ? 'webm' : undefined;
  return [
    [...(video ? ['-map', `0:${video.index}`] : []), '-map', '0:a?', '-c', 'copy', ...copyFilter],
    container === 'mov' ? ['-movflags', '+faststart', '-strict', 'experimental'] : [],
    ['-f', named ?? (container === 'mov' ? 'mp4' : (muxers[container] ?? container))],
  ].flat();
}
