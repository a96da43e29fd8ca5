import { lookup } from 'mime-types';
import type { Pairs, Tailoring } from '#delivery';
import { badValue, readEach, unsupported } from '../unsupported.js';
import { numberIn, pictureFormatOf } from '../values.js';
import { pairsFrom, type FileFacts } from '../wishes.js';
import { clipOf, durationOf } from './clip.js';
import { formatNamed } from './formats.js';
import type { ResourceType } from './public-ids.js';
import type { Step } from './steps.js';

/** The parameters that apply to the result as a whole, in whichever step they stand. */
export const outputKeys = ['f', 'q', 'dpr', 'pg', 'd', 'cs', 'so', 'eo', 'du', 'vc', 'ac', 'br', 'vs', 'dl', 'sp'];
const videoKeys = ['so', 'eo', 'du', 'vc', 'ac', 'br', 'vs', 'dl', 'sp'];

/** These change no pixel, or ask for what is done anyway. */
const hints =
  /^(progressive(:\w+)?|lossy|(force_)?strip(_profile)?|immutable_cache|any_format|preserve_transparency|sanitize|rasterize|animated|awebp|png(24|32)|fast_scale|streaming_attachment(:.*)?|layer_apply|relative|no_overflow)$/;
const keepsCredit = /^keep_(iptc|attribution)$/;

export interface OutputRequest {
  /** Without those of layers. */
  steps: Step[];
  values: Map<string, string>;
  flags: string[];
  resourceType: ResourceType;
  extension?: string;
  hasEdits: boolean;
  seeksFaces: boolean;
}

export interface Output extends Pick<Tailoring, 'video' | 'isStill'> {
  pairs: Pairs;
  fileName?: string;
  /** It moves, and so cannot grow or be padded as a picture is. */
  isVideo: boolean;
}

export function dprIn(values: Map<string, string>): number {
  const value = values.get('dpr') ?? 'auto';
  // A browser's hints are not read, and `auto` is 1 without them.
  return value === 'auto' ? 1 : numberIn('dpr_', value, 0.1, 10);
}

/** Each level of `q_auto` is our `auto`, since a number means something else in each format. */
function qualityIn(value?: string): string | undefined {
  if (value === undefined || /^auto(:(best|good|eco|low|sensitive))*$/.test(value)) return value && 'auto';
  return String(Math.max(1, Math.round(numberIn('q_', value.replace(/:4(20|44)$/, ''), 0, 100))));
}

export function outputOf(request: OutputRequest, facts: FileFacts): Output {
  const { values, flags, resourceType } = request;
  readEach([...flags.map((flag) => `fl_${flag}`), ...values.keys()], (name) => {
    const flag = name.slice(3);
    if (name.startsWith('fl_') && ![hints, keepsCredit, /^attachment(:|$)/].some((known) => known.test(flag)))
      throw unsupported(name);
    if (resourceType !== 'video' && videoKeys.includes(name)) throw unsupported(`${name}_`, 'except for a video');
    if (name === 'cs' && !/^(srgb|tinysrgb|no_cmyk)$/.test(values.get('cs') ?? ''))
      throw unsupported(`cs_${values.get('cs') ?? ''}`);
  });
  const attachment = flags.findLast((flag) => flag.startsWith('attachment'));
  const page = values.get('pg');
  const common = pairsFrom({
    q: qualityIn(values.get('q')),
    page: page && Math.round(numberIn('pg_', page, 1, 1e6)),
    default: values
      .get('d')
      ?.replaceAll(':', '/')
      .replace(/\.\w{2,5}$/, ''),
    download: attachment && true,
    keep: flags.some((flag) => keepsCredit.test(flag)) ? 'copyright' : undefined,
  });
  const own = resourceType === 'video' ? videoOutput(request, facts) : pictureOutput(request, facts);
  return { ...own, pairs: [...common, ...own.pairs], fileName: attachment?.slice('attachment:'.length) || undefined };
}

/** `f` wins over the extension. */
const wantedFormat = ({ values, extension }: OutputRequest): string | undefined => {
  const name = values.get('f') ?? extension;
  return name && formatNamed(name);
};

const refusedFormat = ({ values }: OutputRequest, format: string): Error =>
  unsupported(values.has('f') ? `f_${format}` : `.${format}`, 'as a format to convert to');

function pictureOutput(request: OutputRequest, facts: FileFacts): Output {
  const wanted = wantedFormat(request);
  const fmt = /^auto(:(image|animated))?$/.test(wanted ?? '') ? 'auto' : pictureFormatOf(wanted ?? '');
  const isStill = request.values.has('pg') || undefined;
  // A file that is asked for in a format of its own which we do not write, such as SVG or HEIC, is given as our own URLs give it.
  const isOwn =
    wanted === (facts.format ?? wanted) &&
    !/^(mp4|webm|mov)$/.test(wanted ?? '') &&
    !(wanted === 'pdf' && (request.hasEdits || isStill));
  if (wanted && !fmt && (!isOwn || request.values.has('f'))) throw refusedFormat(request, wanted);
  // Without a format, `f_auto` would give a document itself.
  const drawsPage = fmt === 'auto' && facts.format === 'pdf' && !isStill;
  return { pairs: pairsFrom({ fmt, page: drawsPage ? 1 : undefined }), isStill, isVideo: false };
}

const isRecording = (format = ''): boolean => (lookup(format) || '').startsWith('audio/');

/** `f_auto` chooses among the formats of the kind that the extension has. */
function automaticFormat({ extension }: OutputRequest, facts: FileFacts): string {
  const own = formatNamed(extension ?? facts.format ?? '');
  if (/^(m3u8|mpd|m4a)$/.test(own)) return own;
  return isRecording(own) ? 'mp3' : ((extension && pictureFormatOf(extension)) ?? 'mp4');
}

/** A still is of the middle, unless the URL leaves the choice to us, or needs the faces that are known of our poster. */
function usualTime({ values, seeksFaces }: OutputRequest, { format, duration }: FileFacts): number | undefined {
  return duration && !values.has('so') && !seeksFaces && !isRecording(format) ? duration / 2 : undefined;
}

function videoOutput(request: OutputRequest, facts: FileFacts): Output {
  const { values, flags, hasEdits } = request;
  const named = wantedFormat(request);
  const wanted = named === 'auto' ? automaticFormat(request, facts) : named?.replace('auto:video', 'mp4');
  const { start, end } = clipOf(request.steps, facts);
  const picture = wanted === 'auto:image' ? 'auto' : pictureFormatOf(wanted ?? '');
  const animation = flags.find((flag) => /^(animated|awebp)$/.test(flag));
  if (picture === 'gif' || (picture === 'webp' && animation)) {
    const stop = end ?? durationOf(facts);
    const video = { sampling: samplingIn(values, stop - (start ?? 0)) };
    return { pairs: pairsFrom({ fmt: picture, start, end: stop }), video, isVideo: true };
  }
  const sampling = ['vs', 'dl'].find((key) => values.has(key));
  if (sampling) throw unsupported(`${sampling}_`, 'except in an animated GIF or WebP');
  if (picture && picture !== 'jpeg' && animation) throw unsupported(`fl_${animation}`, 'except in a GIF or a WebP');
  if (picture) {
    const time = start ?? usualTime(request, facts);
    return { pairs: pairsFrom({ fmt: named === 'auto' ? named : picture, time }), isVideo: false };
  }

  const video = tracksIn(values);
  const isUnchanged =
    !hasEdits &&
    !video &&
    (start ?? end) === undefined &&
    !/\d/.test(values.get('q') ?? '') &&
    !['vc', 'ac', 'sp', 'f'].some((key) => values.has(key));
  const format = wanted ?? facts.format ?? 'mp4';
  if (isUnchanged && format === (facts.format ?? format) && !/^(m3u8|mpd)$/.test(format))
    return { pairs: [], isVideo: true };
  if (!/^(mp4|webm|mp3|m4a|m3u8)$/.test(format)) throw refusedFormat(request, format);
  checkCodecs(values, format);
  // A stream's parts are asked for by URLs of our own, which cannot hold these.
  if (format === 'm3u8' && (hasEdits || video)) throw unsupported('.m3u8', 'together with edits');
  return { pairs: pairsFrom({ fmt: format, start, end }), video, isVideo: true };
}

function checkCodecs(values: Map<string, string>, format: string): void {
  const allowed = {
    vc: format === 'webm' ? /^(auto|vp9)$/ : /^(auto|h264(:(high|auto)(:[\d.]+)?)?)$/,
    ac: { webm: /^(none|opus)$/, mp3: /^mp3$/, m4a: /^aac$/ }[format] ?? /^(none|aac)$/,
    sp: format === 'm3u8' ? /^auto$/ : /^$/,
  };
  readEach(Object.entries(allowed), ([key, pattern]) => {
    const value = values.get(key);
    if (value !== undefined && !pattern.test(value)) throw unsupported(`${key}_${value}`, `in ${format}`);
  });
}

function tracksIn(values: Map<string, string>): Tailoring['video'] {
  const rate = values.get('br');
  const [, amount, unit = ''] = /^(\d{1,10}(?:\.\d{1,6})?)([km]?)$/.exec(rate ?? '') ?? [];
  const kbps = Math.round(Number(amount) * ({ k: 1, m: 1000 }[unit] ?? 0.001));
  if (rate !== undefined && !(kbps >= 10 && kbps <= 1e6)) throw badValue('br_', 'a bit rate such as 500k or 2m', rate);
  const tracks = { ...(values.get('ac') === 'none' && { isMuted: true as const }), ...(rate && { maxKbps: kbps }) };
  return Object.keys(tracks).length > 0 ? tracks : undefined;
}

/** `vs_40` is that many frames, and `vs_2.5s` one from each 2.5 s. */
function samplingIn(values: Map<string, string>, span: number): { seconds: number; delayMs: number } | undefined {
  const sample = values.get('vs');
  const delay = values.get('dl');
  if ((sample ?? delay) === undefined) return undefined;
  const every = sample?.endsWith('s') ? numberIn('vs_', sample.slice(0, -1), 0.02, 1e5) : undefined;
  const seconds = every ?? (sample === undefined ? 0.1 : Math.max(0.02, span / numberIn('vs_', sample, 1, 100)));
  return {
    seconds,
    delayMs: Math.round(delay === undefined ? Math.min(60_000, 1000 * seconds) : numberIn('dl_', delay, 10, 60_000)),
  };
}
