import zoneAt from '@photostructure/tz-lookup';
import { ExifDate, ExifDateTime } from 'exiftool-vendored';
import { DateTime } from 'luxon';
import { captureOf, noCapture, type Capture, type Moment } from './capture.js';
import { momentInName } from './file-name.js';
import { textOf, type Position, type Tags } from './tags.js';

interface Candidate {
  tag: string;
  offset?: string;
  fraction?: string;
  /** The format defines it as UTC. */
  utc?: true;
}

/** Best first. `ModifyDate` is not among them: editors overwrite it. */
const candidates: Candidate[] = [
  { tag: 'EXIF:DateTimeOriginal', offset: 'EXIF:OffsetTimeOriginal', fraction: 'EXIF:SubSecTimeOriginal' },
  { tag: 'XMP:DateTimeOriginal' },
  { tag: 'QuickTime:CreationDate' },
  { tag: 'QuickTime:DateTimeOriginal' },
  { tag: 'MakerNotes:DateTimeOriginal' },
  { tag: 'H264:DateTimeOriginal' },
  { tag: 'DV:DateTimeOriginal' },
  { tag: 'Composite:DateTimeCreated' },
  { tag: 'XMP:DateCreated' },
  { tag: 'Composite:DateTimeOriginal' },
  { tag: 'IPTC:DateCreated' },
  { tag: 'EXIF:CreateDate', offset: 'EXIF:OffsetTimeDigitized', fraction: 'EXIF:SubSecTimeDigitized' },
  { tag: 'XMP:CreateDate' },
  { tag: 'QuickTime:CreateDate', utc: true },
  { tag: 'Matroska:DateTimeOriginal', utc: true },
  { tag: 'ASF:CreationDate', utc: true },
  { tag: 'RIFF:DateTimeOriginal' },
  { tag: 'PNG:CreationTime' },
  { tag: 'Composite:GPSDateTime', utc: true },
  { tag: 'XMP:GPSDateTime', utc: true },
];

/** What a camera or a container writes when its clock was never set. */
const unsetClock = /^(1904|1970)\D01\D01(.00:00:00|$)/;
/** EXIF and IPTC have zeros or blanks for the parts of a date that are not known. */
const unknownParts = /(?<=^\d{4}(:\d\d)??):(00| |$).*/;

function momentIn(tags: Tags, { tag, offset = '', fraction = '', utc }: Candidate): Moment | undefined {
  // A camcorder's offset has its summer time in it already.
  const text = (textOf(tags[tag]) ?? '').replace(/ DST$/, '').replaceAll('/', ':');
  if (!text || unsetClock.test(text)) return undefined;
  const subSeconds = /^\d+$/.exec(textOf(tags[fraction]) ?? '')?.[0];
  const suffix = utc && !text.endsWith('Z') ? 'Z' : (textOf(tags[offset]) ?? '');
  const precise = subSeconds ? `${text}.${subSeconds}` : text;
  const found = [precise + suffix, text + suffix, precise, text].map((form) => ExifDateTime.from(form)).find(Boolean);
  if (found) {
    if (!found.hasZone) return { time: found.toDateTime('utc'), knows: 'clock' };
    // Cameras in Britain write +00:00. A Z says only that the time has been converted.
    return { time: found.toDateTime(), knows: found.rawValue?.endsWith('Z') ? 'instant' : 'both' };
  }
  const { year, month, day } = ExifDate.from(text.replace(unknownParts, '')) ?? {};
  if (!year) return undefined;
  const period = day ? 'day' : month ? 'month' : 'year';
  return { time: DateTime.utc(year, month ?? 1, day ?? 1), knows: 'clock', period };
}

/** The best valid date. One that gives only a day, a month or a year yields to a fuller one that lies within it. */
function bestMoment(tags: Tags): Moment | undefined {
  const moments = candidates
    .flatMap((candidate) => momentIn(tags, candidate) ?? [])
    .filter(({ time }) => time.year >= 1826 && time.year < 2200);
  const [best] = moments;
  if (!best?.period) return best;
  return moments.find((moment) => !moment.period && isWithin(moment, best)) ?? best;
}

function isWithin({ time }: Moment, { time: start, period }: Moment): boolean {
  return period !== undefined && time.setZone('utc', { keepLocalTime: true }).hasSame(start, period);
}

const minuteMs = 60_000;
const readingOf = ({ time }: Moment): number => time.toMillis() + minuteMs * time.offset;

/** The offset in minutes, if there is a zone in which the clock shows about that instant. */
function offsetBetween(clock: Moment, instant: Moment, withinMinutes: number): number | undefined {
  const minutes = (readingOf(clock) - instant.time.toMillis()) / minuteMs;
  const offset = 15 * Math.round(minutes / 15);
  return Math.abs(offset) <= 14 * 60 && Math.abs(minutes - offset) < withinMinutes ? offset : undefined;
}

/** Whether a sidecar only says the camera's time again: in part, as it is, or in a zone that a photo library has guessed. */
function repeats(own: Moment, edited: Moment): boolean {
  if (edited.period) return isWithin(own, edited);
  if (own.period) return false;
  const isSameClock =
    own.knows !== 'instant' && edited.knows !== 'instant' && Math.abs(readingOf(edited) - readingOf(own)) < 1000;
  if (isSameClock) return true;
  // Some exports give no seconds.
  if (own.knows === 'clock') return edited.knows === 'instant' && offsetBetween(own, edited, 1) !== undefined;
  const addsClock = own.knows === 'instant' && edited.knows === 'both';
  return edited.knows !== 'clock' && !addsClock && Math.abs(edited.time.toMillis() - own.time.toMillis()) < minuteMs;
}

/** The tags of a sidecar in which a user's edit of the date is kept. */
const editable = ['XMP:DateTimeOriginal', 'XMP:DateCreated'];

/** When a file was made: by its sidecar's edit, else by its own tags, else by the rest of the sidecar or by its name. */
export function momentOf(tags: Tags, sidecar: Tags, name: string): Moment | undefined {
  const own = bestMoment(tags);
  const edited = bestMoment(Object.fromEntries(editable.map((tag) => [tag, sidecar[tag]])));
  const named = momentInName(name);
  const found = edited && !(own && repeats(own, edited)) ? edited : (own ?? bestMoment(sidecar) ?? named);
  // A phone names a video by its clock at the start, and dates it in UTC at the end.
  const offset =
    found?.knows === 'instant' && named?.knows === 'clock' && !named.period
      ? offsetBetween(named, found, 4)
      : undefined;
  return found && offset !== undefined ? { time: found.time.toUTC(offset), knows: 'both' } : found;
}

/** The zone at the position supplies what the moment lacks. This machine's zone never counts. */
export function captureAt(moment: Moment | undefined, position: Position | null): Capture {
  if (!moment) return noCapture;
  const { time, knows, period } = moment;
  if (!position || period || knows === 'both') return captureOf(moment);
  const zoned = time.setZone(zoneAt(position.lat, position.lon), { keepLocalTime: knows === 'clock' });
  return captureOf(zoned.isValid ? { time: zoned, knows: 'both' } : moment);
}
