import type { Transcript } from '#assets';
import type { Tiles, VideoRecipe } from '#av';
import type { Size } from '#platform';

function timestamp(seconds: number): string {
  const ms = Math.round(seconds * 1000);
  return String(Math.floor(ms / 3_600_000)).padStart(2, '0') + new Date(ms).toISOString().slice(13, 23);
}

const cue = (start: number, end: number, text: string): string =>
  `\n${timestamp(start)} --> ${timestamp(end)}\n${text}\n`;

/** A cue's text is markup, and an empty line would end it. */
const escaped = (text: string): string =>
  text.trim().replace(/\s+/g, ' ').replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** ffmpeg's transport streams start at 1.4 s, on a clock of 90 kHz. */
const streamClock = 'X-TIMESTAMP-MAP=MPEGTS:126000,LOCAL:00:00:00.000\n';

/** Of a clip, the times count from its start. */
export function subtitles(transcript: Transcript, clip: VideoRecipe['clip'], isForStream = false): string {
  const { start: from = 0, end: to = Infinity } = clip ?? {};
  const cues = transcript.flatMap(({ start, end, text }) => {
    const shown = Math.max(start, from) - from;
    const hidden = Math.min(end, to) - from;
    return hidden - shown >= 0.002 && text.trim() ? cue(shown, hidden, escaped(text)) : [];
  });
  return `WEBVTT\n${isForStream ? streamClock : ''}${cues.join('')}`;
}

/** Says which part of the sheet at `url` shows each span of time, in the form that players read for scrubbing. */
export function spriteIndex(
  { count, columns, seconds }: Tiles,
  { width, height }: Size,
  duration: number,
  url: string,
): string {
  const cues = Array.from({ length: count }, (_, at) => {
    const place = [(at % columns) * width, Math.floor(at / columns) * height, width, height];
    return cue(at * seconds, Math.min(duration, (at + 1) * seconds), `${url}#xywh=${place.join()}`);
  });
  return `WEBVTT\n${cues.join('')}`;
}
