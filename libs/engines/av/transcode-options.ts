import { join } from 'node:path';
import { BadInput } from '#platform';
import { aacOptions, h264Options, mp3Options, opusOptions, vp9Options } from './encoders.js';
import { chain } from './filters.js';
import { bareOutputOptions, pictureGraph, readingOptions, type EncodingJob } from './graphs.js';
import type { Media } from './probe.js';
import { animationFramesPerSecond, keepsSphere, secondsOf, unedited, type VideoRecipe } from './recipe.js';
import { framesFrom, type Seek } from './seek.js';
import { isCopyable, maxFramesPerSecond, type VideoTrack } from './video-track.js';

export interface Transcode extends EncodingJob {
  /** Of the input. */
  mimeType: string;
  /** The options that a copy of the video track needs. */
  copyFilter?: string[];
}

/** The file that a transcode leaves in its folder. */
export const outputName = 'output';

interface Playable {
  video?: string;
  audio: string;
  audioOptions: string[];
  /** The muxer and its options: for the finished file, and for the same packets as they are made. */
  whole: string;
  progressive: string;
}

const mp4 = {
  audio: 'aac',
  audioOptions: aacOptions,
  whole: 'f=mp4:movflags=+faststart',
  progressive: 'f=mp4:movflags=+empty_moov+delay_moov+default_base_moof+skip_trailer:frag_duration=1000000',
};

const playables: Partial<Record<VideoRecipe['format'], Playable>> = {
  mp4: { ...mp4, video: 'h264' },
  m4a: mp4,
  webm: {
    video: 'vp9',
    audio: 'opus',
    audioOptions: opusOptions,
    whole: 'f=webm',
    progressive: 'f=webm:cluster_time_limit=1000',
  },
  mp3: { audio: 'mp3', audioOptions: mp3Options, whole: 'f=mp3', progressive: 'f=mp3' },
};

/** Whether the format can be played while it is being made. */
export const isProgressive = (format: VideoRecipe['format']): boolean => format in playables;

/** Which tracks are already what the recipe asks for. A clip is always encoded, as a copy could start only at a key frame. */
export function copiedTracks(
  { video, audio, container }: Media,
  { format, clip, quality, edits, maxKbps }: VideoRecipe,
): { video: boolean; audio: boolean } {
  const wanted = !clip && /^(mov|matroska|flv|ogg|mp3)$/.test(container) ? playables[format] : undefined;
  const isUnchanged = !edits && (quality ?? maxKbps) === undefined;
  return {
    video: Boolean(wanted?.video && video?.codec === wanted.video && isCopyable(video) && isUnchanged),
    audio: Boolean(wanted && audio?.codec === wanted.audio),
  };
}

/** Whether the recipe makes a file whose video cannot be copied. */
export const encodesVideo = (media: Media, recipe: VideoRecipe): boolean =>
  Boolean(media.video && playables[recipe.format]?.video) && !copiedTracks(media, recipe).video;

/** ffmpeg's whole command line. A progressive format is also written to standard output. */
export function transcodeOptions(job: Transcode, seek: Seek): string[] {
  // Of a long video, a sprite sheet or a sample needs only the key frames.
  const skipping = ((job.recipe.tiles ?? job.recipe.sampling)?.seconds ?? 0) >= 10 ? ['-skip_frame', 'nokey'] : [];
  return [...readingOptions(job, [...seek.options, ...skipping]), ...bareOutputOptions(), ...outputOptions(job, seek)];
}

function outputOptions(job: Transcode, seek: Seek): string[] {
  const { media, recipe, folder } = job;
  const { format, quality, sampling, tiles = { count: 1, columns: 1, seconds: 1 } } = recipe;
  const path = join(folder, outputName);
  const playable = playables[format];
  if (playable) return [...trackOptions(job, playable, seek), ...muxerOptions(job, playable, path)];
  if (format === 'original') return [...remuxOptions(job), path];
  const { video } = media;
  if (!video) throw new BadInput('The file has no video');
  if (format === 'sprite') {
    const sheet = `tile=${tiles.columns}x${Math.ceil(tiles.count / tiles.columns)}`;
    const graph = `${framesGraph(job, video, seek, `1/${tiles.seconds}`)};[picture]trim=end_frame=${tiles.count},scale=out_color_matrix=bt601:out_range=pc,format=yuvj420p,${sheet}`;
    const level = String(Math.round(2 + 0.15 * (100 - (quality ?? 80))));
    return ['-filter_complex', graph, '-an', '-frames:v', '1', '-c:v', 'mjpeg', '-q:v', level, '-f', 'mjpeg', path];
  }
  const animation = framesGraph(job, video, seek, String(sampling ? 1 / sampling.seconds : animationFramesPerSecond));
  const pace = sampling
    ? `settb=1/1000,setpts=N*${sampling.delayMs},fps=1000/${sampling.delayMs}:eof_action=pass,`
    : '';
  if (format === 'gif') {
    const palette = `[picture]${pace}scale,format=rgb24,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4`;
    return ['-filter_complex', `${animation};${palette}`, '-an', '-loop', '0', '-f', 'gif', path];
  }
  return [
    ...['-filter_complex', `${animation};[picture]${pace}scale,format=bgra`, '-an', '-c:v', 'libwebp_anim'],
    ...['-quality', String(quality ?? 75), '-compression_level', '2', '-loop', '0', '-f', 'webp', path],
  ];
}

function trackOptions(job: Transcode, playable: Playable, seek: Seek): string[] {
  const { media, recipe, encoder } = job;
  const audio = recipe.isMuted ? undefined : media.audio;
  const video = playable.video ? media.video : undefined;
  const copied = copiedTracks(media, recipe);
  const graph = [
    ...(video && !copied.video ? [framesGraph(job, video, seek)] : []),
    ...(copied.audio || !audio ? [] : soundGraph(job, seek)),
  ];
  const options = graph.length > 0 ? ['-filter_complex', graph.join(';')] : [];
  if (video && copied.video) options.push('-map', `0:${video.index}`, '-c:v', 'copy', ...(job.copyFilter ?? []));
  else if (video) {
    const codec = playable.video === 'h264' ? h264Options(encoder, recipe.quality) : vp9Options(recipe.quality);
    const keyFrameEvery = Math.ceil(4 * Math.min(maxFramesPerSecond, video.framesPerSecond));
    options.push('-map', '[picture]', ...codec, '-g', String(keyFrameEvery), '-fps_mode', 'cfr');
    const { maxKbps } = recipe;
    // With a level of quality, libvpx takes its bit rate as a ceiling.
    if (maxKbps && playable.video === 'vp9') options.push('-b:v', `${maxKbps}k`);
    else if (maxKbps) options.push('-maxrate', `${maxKbps}k`, '-bufsize', `${maxKbps}k`);
  }
  if (audio && copied.audio) options.push('-map', `0:${audio.index}`, '-c:a', 'copy');
  else if (audio) options.push('-map', '[sound]', ...playable.audioOptions);
  return options;
}

/** The tee muxer cannot ask its own muxers for their needs, so the headers and the tags are set for it. */
function muxerOptions({ media, recipe }: Transcode, { whole, progressive }: Playable, path: string): string[] {
  // MP4's mark of a 360° video is Google's, which ffmpeg calls unofficial.
  const marking = media.video?.spherical && keepsSphere(recipe.edits) ? ':strict=unofficial' : '';
  const outputs = `[${whole}${marking}]file:${path.replace(/[\\'|]/g, '\\$&')}|[${progressive}${marking}]pipe:1`;
  const duration = ['-metadata', `duration=${secondsOf(recipe, media).toFixed(3)}`];
  return [...(recipe.format === 'webm' ? duration : []), '-flags', '+global_header', '-f', 'tee', outputs];
}

function framesGraph(job: Transcode, video: VideoTrack, seek: Seek, rate?: string): string {
  const { clip, tiles, edits = unedited(video) } = job.recipe;
  const steady = rate ?? video.rate;
  const rounding = rate ? 'up' : 'near';
  // A video's muxer fills a late start. The filter would do so again wherever the frames change their size.
  const whole = `fps=${steady}${rate ? ':start_time=0' : ''}:eof_action=pass`;
  const timing = (clip ?? tiles) ? framesFrom(seek, steady, rounding) : whole;
  const trim = clip && `trim=end=${Math.max(0.001, clip.end - clip.start - 0.001).toFixed(6)}`;
  return pictureGraph(job, video, chain(timing, trim), edits);
}

/** Gaps are filled with silence, so that the sound keeps to the picture. */
function soundGraph({ media: { audio, startTime }, recipe: { clip } }: Transcode, { remainder }: Seek): string[] {
  if (!audio) return [];
  const span = `atrim=start=0${clip ? `:end=${(clip.end - clip.start).toFixed(6)}` : ''}`;
  // Only where it is needed, since the filter would pad from the start again wherever the channels change.
  const startsLate = (audio.startTime ?? Infinity) - startTime > (clip?.start ?? 0) + 0.05;
  const gapless = `aresample=async=1${startsLate ? ':first_pts=0' : ''}`;
  return [`[0:${audio.index}]asetpts=PTS-${remainder.toFixed(6)}/TB,${span},${gapless}[sound]`];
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
