import { join } from 'node:path';
import type { Size } from '#platform';
import { evenSize } from './recipe.js';

export interface Rung extends Size {
  /** The most kilobits a second. */
  bitrate: number;
}

const shortSides = [1080, 720, 480, 360];
const segmentSeconds = 4;
/** hls.js never starts a shorter stream, so the last frame is held until then. */
const leastSeconds = 0.4;

/** Largest first. The top is the video's own size, up to 1080p, and none is larger than the video. */
export function ladderFor({ width, height }: Size): Rung[] {
  const short = Math.min(width, height);
  const top = Math.min(short, 1080, (4096 * short) / Math.max(width, height));
  return [top, ...shortSides.filter((side) => side < 0.85 * top)].map((side) => {
    const size = evenSize({ width: (width * side) / short, height: (height * side) / short });
    return { ...size, bitrate: Math.max(100, Math.round(6000 * ((size.width * size.height) / (1920 * 1080)) ** 0.8)) };
  });
}

/** The end of a filter graph, which makes every rung from one decode. */
export function ladderGraph(rungs: Rung[], hasSound: boolean, seconds: number): string {
  const lacking = Math.max(0, leastSeconds - seconds).toFixed(3);
  const labels = (prefix: string): string => rungs.map((_, index) => `[${prefix}${index}]`).join('');
  return [
    `[picture]tpad=stop_mode=clone:stop_duration=${lacking},split=${rungs.length}${labels('s')}`,
    ...rungs.map(({ width, height }, index) => `[s${index}]scale=${width}:${height},setsar=1[v${index}]`),
    ...(hasSound ? [`[sound]apad=whole_dur=${leastSeconds},asplit=${rungs.length}${labels('a')}`] : []),
  ].join(';');
}

/** Output options for that graph, with key frames at the same times in each rung. */
export function ladderOptions(rungs: Rung[], hasSound: boolean, folder: string): string[] {
  return [
    ...rungs.map(({ bitrate }, index) => [
      ...['-map', `[v${index}]`, `-maxrate:v:${index}`, `${bitrate}k`, `-bufsize:v:${index}`, `${2 * bitrate}k`],
      ...(hasSound ? ['-map', `[a${index}]`] : []),
    ]),
    ['-force_key_frames', `expr:gte(t,n_forced*${segmentSeconds})`, '-g', '9999', '-sc_threshold', '0'],
    ['-f', 'hls', '-hls_time', String(segmentSeconds), '-hls_playlist_type', 'vod'],
    ['-hls_flags', 'independent_segments'],
    ['-var_stream_map', rungs.map((_, index) => `v:${index}${hasSound ? `,a:${index}` : ''}`).join(' ')],
    ['-hls_segment_filename', join(folder, 'rung%v-%05d.ts'), join(folder, 'rung%v.m3u8')],
  ].flat();
}

/** ffmpeg's own leaves out the rungs of a very short video. */
export function masterPlaylist(rungs: Rung[], hasSound: boolean): string {
  const variants = rungs.map(({ width, height, bitrate }, index) => {
    // High profile, at a level that holds this size at 60 frames a second.
    const level = width * height <= 1280 * 720 ? '20' : width * height <= 1920 * 1088 ? '2a' : '33';
    // Over one segment, the encoder's buffer lets the rate rise by half.
    const peak = 1000 * (1.5 * bitrate + (hasSound ? 140 : 0));
    return `#EXT-X-STREAM-INF:BANDWIDTH=${peak},RESOLUTION=${width}x${height},CODECS="avc1.6400${level}${hasSound ? ',mp4a.40.2' : ''}"\nrung${index}.m3u8\n`;
  });
  return `#EXTM3U\n#EXT-X-VERSION:6\n#EXT-X-INDEPENDENT-SEGMENTS\n${variants.join('')}`;
}
