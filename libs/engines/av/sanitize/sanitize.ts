import { runTool, type ToolLimits } from '#platform';
import { damaged, inputOptions } from '../input.js';
import type { Media } from '../probe.js';
import { mp4Patches } from './mp4-patches.js';
import type { Patch, ReadRange } from './patches.js';
import { userDataFilter } from './user-data.js';

/** A stored file, by its address for ffmpeg and by its ranges. */
export interface StoredMedia {
  input: string;
  read: ReadRange;
  size: number;
  media: Media;
}

/** Patches to the stored file, which are none if all of it is harmless; or `remux` where it has to be written anew. */
export type Sanitizing = Patch[] | 'remux';

/** Containers whose side data ffprobe lists. Those of cameras and dashcams, such as AVI and MPEG-TS, have chunks that it skips. */
const listedContainers = /^(matroska|ogg|mp3|flac|wav|aac|ac3|eac3|amr|wv|ape)$/;

const harmlessTags = new RegExp(
  `^(${[
    'title|artist|album|album_artist|composer|performer|genre|date|year|track|tracktotal|disc|disctotal|language',
    'copyright|publisher|encoder|encoded_by|creation_time|duration|alpha_mode|replaygain_\\w+',
    'handler_name|vendor_id|major_brand|minor_version|compatible_brands|bps|number_of_\\w+|_statistics_\\w+',
  ].join('|')})(-\\w+)?$`,
  'i',
);

interface Tagged {
  tags?: Record<string, string>;
}

/** Whether it has only its sound, its main picture, and harmless tags. */
async function listsOnlyHarmless({ input, media }: StoredMedia, limits: ToolLimits): Promise<boolean> {
  const options = [
    '-v',
    'error',
    ...inputOptions(input),
    '-show_format',
    '-show_streams',
    '-show_chapters',
    '-of',
    'json',
    input,
  ];
  const output = await runTool('ffprobe', options, limits).catch(damaged);
  const { format, streams, chapters } = JSON.parse(output.toString()) as {
    format: Tagged;
    streams: (Tagged & { index: number; codec_type?: string })[];
    chapters: unknown[];
  };
  const isPlain = streams.every(({ index, codec_type: type }) => type === 'audio' || index === media.video?.index);
  const tagNames = [format, ...streams].flatMap(({ tags = {} }) => Object.keys(tags));
  return chapters.length === 0 && isPlain && tagNames.every((name) => harmlessTags.test(name));
}

/** Field recorders write their position into chunks of a WAV file that ffprobe skips. */
async function hasOnlyPlainChunks({ read, size }: StoredMedia): Promise<boolean> {
  for (let at = 12, count = 0; size - at > 16; count++) {
    const head = await read(at, 12);
    if (count === 8 || !/^(fmt |fact|data|LIST.{4}INFO)/s.test(head.toString('latin1'))) return false;
    at += 8 + 2 * Math.ceil(head.readUInt32LE(4) / 2);
  }
  return true;
}

/** Decides how a video or a recording is given to the public with only what is known to be harmless, and so without its place. */
export async function planSanitizing(stored: StoredMedia, limits: ToolLimits): Promise<Sanitizing> {
  const { container, video } = stored.media;
  if (container !== 'mov' && !listedContainers.test(container)) return 'remux';
  if (video && (await userDataFilter(stored.input, video, limits)).length > 0) return 'remux';
  if (container === 'mov') return (await mp4Patches(stored.read, stored.size)) ?? 'remux';
  if (container === 'wav' && !(await hasOnlyPlainChunks(stored))) return 'remux';
  return (await listsOnlyHarmless(stored, limits)) ? [] : 'remux';
}
